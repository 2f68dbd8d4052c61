-- From version 1 to 2: work is filed under its step's edition, which joins two primary keys.
ALTER TABLE progress RENAME TO old_progress;
ALTER TABLE slips RENAME TO old_slips;

CREATE TABLE steps (
    notebook TEXT NOT NULL,
    cell TEXT NOT NULL,
    edition TEXT NOT NULL,
    PRIMARY KEY (notebook, cell)
);

CREATE TABLE progress (
    unit INTEGER NOT NULL REFERENCES units ON DELETE CASCADE,
    notebook TEXT NOT NULL,
    cell TEXT NOT NULL,
    status TEXT NOT NULL,
    slips INTEGER NOT NULL,
    screen INTEGER NOT NULL,
    inputs TEXT NOT NULL,
    day TEXT NOT NULL DEFAULT (date('now', 'localtime')),
    edition TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (unit, notebook, cell, edition)
);

CREATE TABLE slips (
    unit INTEGER NOT NULL REFERENCES units ON DELETE CASCADE,
    rule TEXT NOT NULL,
    what TEXT NOT NULL,
    source TEXT NOT NULL,
    inputs TEXT NOT NULL,
    edition TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (unit, rule, what, source, edition)
);

INSERT INTO progress SELECT *, '' FROM old_progress ORDER BY rowid;
INSERT INTO slips SELECT *, '' FROM old_slips ORDER BY rowid;
DROP TABLE old_progress;
DROP TABLE old_slips;
