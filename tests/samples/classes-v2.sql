PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE absences (
    unit INTEGER NOT NULL REFERENCES units ON DELETE CASCADE,
    period INTEGER NOT NULL REFERENCES periods ON DELETE CASCADE,
    PRIMARY KEY (unit, period)
);
INSERT INTO "absences" VALUES(2,1);
CREATE TABLE answers (
    quiz INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    unit INTEGER NOT NULL REFERENCES units ON DELETE CASCADE,
    question INTEGER NOT NULL,
    rule TEXT NOT NULL,
    seed INTEGER NOT NULL,
    chosen INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    period INTEGER REFERENCES periods,
    members TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (quiz, unit, question)
);
INSERT INTO "answers" VALUES(1,1,0,'T7',508438790,0,1,1,'[]');
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    code TEXT NOT NULL,
    opened REAL NOT NULL,
    epoch INTEGER NOT NULL DEFAULT 0   -- counts the changes that replace every pupil's screen
);
INSERT INTO "classes" VALUES(1,'Lớp ngày 25/12/2026 03:51','14180',1.79817071117254519466e+09,2);
CREATE TABLE devices (
    period INTEGER NOT NULL REFERENCES periods ON DELETE CASCADE,
    token TEXT NOT NULL,               -- a hash of its cookie
    unit INTEGER REFERENCES units ON DELETE SET NULL,
    owner INTEGER REFERENCES units ON DELETE SET NULL,  -- the pupil it joined as, before any team
    wants INTEGER REFERENCES units ON DELETE SET NULL,  -- a name that is yet to be confirmed
    typed TEXT NOT NULL DEFAULT '',
    waiting INTEGER NOT NULL DEFAULT 0,                 -- for the teacher to let it in
    late INTEGER NOT NULL DEFAULT 0,                    -- it came when the period was locked
    PRIMARY KEY (period, token),
    UNIQUE (period, unit),
    UNIQUE (period, owner)
);
INSERT INTO "devices" VALUES(1,'a',1,1,NULL,'',0,0);
CREATE TABLE members (
    team INTEGER NOT NULL REFERENCES units ON DELETE CASCADE,
    pupil INTEGER NOT NULL REFERENCES units ON DELETE CASCADE,
    PRIMARY KEY (team, pupil)
);
CREATE TABLE notes (
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,                -- "list", "tallies", "/quiz/ID" or "/round/N"
    value TEXT NOT NULL,               -- JSON
    PRIMARY KEY (class, name)
);
INSERT INTO "notes" VALUES(1,'list','"37f08bb660df486d03a944fa1328c9e1bc55a830c36acae1365bcf9c8067aed7"');
CREATE TABLE periods (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL,           -- 1 for the class's first; ids rise in the same order
    day TEXT NOT NULL DEFAULT (date('now', 'localtime')),
    locked INTEGER NOT NULL DEFAULT 0,
    paused INTEGER NOT NULL DEFAULT 0,
    stage TEXT NOT NULL DEFAULT '{}',  -- JSON: what the class is doing
    UNIQUE (class, number)
);
INSERT INTO "periods" VALUES(1,1,1,'2026-12-25',0,0,'{"kind": "tables", "round": 1, "seed": 1795566452, "game": "tropichaos", "settings": {"track": ["spring", "spring", "spring", "summer", "autumn", "autumn", "spring", "spring", "spring", "summer", "autumn", "autumn"]}, "size": 4, "level": "easy", "minutes": 5}');
CREATE TABLE places (
    unit INTEGER NOT NULL REFERENCES units ON DELETE CASCADE,
    notebook TEXT NOT NULL,
    step TEXT NOT NULL,
    PRIMARY KEY (unit, notebook)
);
CREATE TABLE placings (
    game INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    unit INTEGER NOT NULL REFERENCES units ON DELETE CASCADE,
    place INTEGER NOT NULL,
    seats INTEGER NOT NULL,
    period INTEGER REFERENCES periods,
    members TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (game, unit)
);
CREATE TABLE progress (
    unit INTEGER NOT NULL REFERENCES units ON DELETE CASCADE,
    notebook TEXT NOT NULL,
    cell TEXT NOT NULL,
    status TEXT NOT NULL,
    slips INTEGER NOT NULL,
    screen INTEGER NOT NULL,
    inputs TEXT NOT NULL,              -- JSON: the presses that bring a fresh board to where it is
    period INTEGER REFERENCES periods,
    members TEXT NOT NULL DEFAULT '[]',
    edition TEXT NOT NULL DEFAULT '',  -- empty in work from version 1, until its step is seen
    star INTEGER NOT NULL DEFAULT 0,   -- 1 once it has been passed unaided
    PRIMARY KEY (unit, notebook, cell, edition)
);
INSERT INTO "progress" VALUES(1,'vi/01-hoc-tropichaos.ipynb','muc-tieu-ban-choi','done',1,3,'[["pick 0", 0, {}], ["move sell", 0, {}]]',1,'[]','db5f16f6',0);
INSERT INTO "progress" VALUES(1,'vi/01-hoc-tropichaos.ipynb','muc-tieu-ban-choi','shown',0,1,'[["show", 0, {}]]',1,'[]','0badc0de',0);
CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,               -- of its set
    place INTEGER NOT NULL,
    task TEXT NOT NULL,
    options TEXT NOT NULL,             -- JSON: empty if a number is to be typed
    answer TEXT NOT NULL,              -- a letter, or that number
    explanation TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0 -- or the number of the removal or edit that took it away
);
CREATE TABLE quizzes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    kind TEXT NOT NULL,                -- "own" positions, "together" on the projector, or "home"
    game TEXT NOT NULL,
    rules TEXT NOT NULL,               -- JSON: the rule of each question
    seed INTEGER NOT NULL,
    period INTEGER REFERENCES periods  -- in which it was set
);
INSERT INTO "quizzes" VALUES(1,1,'own','tropichaos','["T7", "T3", "T14", "T8", "T13", "T12", "T5", "T6", "T1", "T4"]',218397074899891801,1);
CREATE TABLE responses (
    unit INTEGER NOT NULL REFERENCES units ON DELETE CASCADE,
    notebook TEXT NOT NULL,
    cell TEXT NOT NULL,
    edition TEXT NOT NULL,
    value TEXT NOT NULL,               -- the same for responses that mean the same
    text TEXT NOT NULL,
    correct INTEGER NOT NULL,
    PRIMARY KEY (notebook, cell, edition, unit, text, correct)
);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('key','sample');
INSERT INTO "settings" VALUES('class','1');
CREATE TABLE slips (
    unit INTEGER NOT NULL REFERENCES units ON DELETE CASCADE,
    rule TEXT NOT NULL,
    what TEXT NOT NULL,                -- the wrong move or the misreading, in words
    source TEXT NOT NULL,              -- JSON: {"notebook", "cell"} or {"game", "rule", "seed"}
    inputs TEXT NOT NULL,              -- JSON: the presses that show it
    edition TEXT NOT NULL DEFAULT '',  -- as in progress, and empty for a quiz's question
    PRIMARY KEY (unit, rule, what, source, edition)
);
INSERT INTO "slips" VALUES(1,'T9','lấy xoài','{"notebook": "vi/01-hoc-tropichaos.ipynb", "cell": "muc-tieu-ban-choi"}','[["move take 1", 0, {}]]','db5f16f6');
CREATE TABLE steps (
    notebook TEXT NOT NULL,
    cell TEXT NOT NULL,
    edition TEXT NOT NULL,
    PRIMARY KEY (notebook, cell)
);
INSERT INTO "steps" VALUES('vi/01-hoc-tropichaos.ipynb','muc-tieu-ban-choi','db5f16f6');
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    round INTEGER NOT NULL,
    seats TEXT NOT NULL,               -- JSON: each seat's unit, or null for a bot
    record TEXT NOT NULL,              -- JSON: a saved game
    state TEXT NOT NULL,               -- JSON: its clock and screen
    period INTEGER REFERENCES periods
);
INSERT INTO "tables" VALUES(1,1,1,'[1, null, null, null]','{"format": "gamecore-game", "version": 1, "players": [{"name": "L\u00ea M\u1eabu", "bot": null}, {"name": "G\u1ea5u", "bot": "easy"}, {"name": "M\u00e8o", "bot": "easy"}, {"name": "Kh\u1ec9", "bot": "easy"}], "seed": 1795566452, "stopped": false, "start": {"game": "tropichaos", "version": 1, "track": ["spring", "spring", "spring", "summer", "autumn", "autumn", "spring", "spring", "spring", "summer", "autumn", "autumn"], "marker": 0, "turn": 0, "market": ["mango", "kiwi", "pomegranate"], "bag": ["pomegranate", "pomegranate", "mango", "mango", "mango", "season", "pomegranate", "mango", "mango", "pomegranate", "kiwi", "pomegranate", "kiwi", "pomegranate", "kiwi", "season", "mango", "pomegranate", "kiwi", "pomegranate", "season", "pomegranate", "kiwi", "season", "pomegranate", "mango", "season", "season", "season", "season", "kiwi", "mango", "mango", "kiwi", "mango", "kiwi", "season", "kiwi", "kiwi", "season", "mango", "pomegranate", "pomegranate", "kiwi", "season", "kiwi", "season", "mango", "kiwi", "mango", "pomegranate", "kiwi", "kiwi", "mango", "pomegranate"], "hands": [[], [], ["mango"], ["pomegranate"]], "penalties": [0, 0, 0, 0], "sold": [{"spring": [], "summer": [], "autumn": []}, {"spring": [], "summer": [], "autumn": []}, {"spring": [], "summer": [], "autumn": []}, {"spring": [], "summer": [], "autumn": []}], "slot": null}, "moves": ["take 0"]}','{"number": 2, "picked": []}',1);
CREATE TABLE trails (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    items TEXT NOT NULL                -- JSON
);
CREATE TABLE undos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    what TEXT NOT NULL,
    changes TEXT NOT NULL              -- JSON: [table, row before or null, row after or null]
);
CREATE TABLE units (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    team INTEGER NOT NULL DEFAULT 0,
    number INTEGER,                    -- STT, for a pupil from the list
    code TEXT NOT NULL DEFAULT '',
    position INTEGER,                  -- in the list
    active INTEGER NOT NULL DEFAULT 1, -- 0 for a removed or merged pupil, or a former team
    merged INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "units" VALUES(1,1,'Lê Mẫu',0,1,'0012',0,1,0);
INSERT INTO "units" VALUES(2,1,'Lê Mẫu',0,2,'0013',1,1,0);
INSERT INTO "units" VALUES(3,1,'<b>Thử</b>',0,3,'',2,1,0);
CREATE INDEX units_by_class ON units (class);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('units',3);
INSERT INTO "sqlite_sequence" VALUES('periods',1);
INSERT INTO "sqlite_sequence" VALUES('quizzes',1);
INSERT INTO "sqlite_sequence" VALUES('tables',1);
COMMIT;
