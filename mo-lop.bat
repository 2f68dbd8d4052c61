@echo off
rem Double-click to open a class. The teacher's kit has a mo-lop.bat of its own, in tools/kit.
setlocal DisableDelayedExpansion
chcp 65001 >nul
if not exist "%~dp0start.py" goto zipped
rem Each is tried, since Windows has a "python" that only points to the Store.
set "launcher=py -3"
py -3 -c pass 2>nul
if "%errorlevel%"=="0" goto run
set "launcher=python"
python -c pass 2>nul
if "%errorlevel%"=="0" goto run
echo Máy này chưa có Python. Hãy cài Python install manager ở python.org/downloads rồi thử lại,
echo hoặc dùng bộ chạy ngay gamecore-windows.zip, không cần cài gì.
echo No Python was found. Install it from python.org/downloads, or use the teacher's kit.
goto failed

:zipped
echo Hãy giải nén trước: bấm chuột phải vào tệp zip, chọn Extract All, rồi mở thư mục mới.
echo Unzip first: right-click the zip file, choose Extract All, and open the new folder.
goto failed

:run
%launcher% "%~dp0start.py" class %*
if "%errorlevel%"=="0" exit /b 0

:failed
pause
exit /b 1
