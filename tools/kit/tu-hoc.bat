@echo off
rem Opens the whole course in the browser, for self-study.
setlocal DisableDelayedExpansion
chcp 65001 >nul
if not exist "%~dp0trang-web\gamecore.html" goto zipped
start "" "%~dp0trang-web\gamecore.html"
exit /b

:zipped
echo Hãy giải nén trước: bấm chuột phải vào tệp zip, chọn Extract All (Giải nén tất cả),
echo chờ xong, rồi bấm đúp tu-hoc.bat trong thư mục mới.
echo Unzip first: right-click the zip file, choose Extract All, and use the new folder.
pause
exit /b 1
