CREATE TABLE IF NOT EXISTS progress (only INTEGER PRIMARY KEY CHECK (only = 1), json BLOB NOT NULL);

-- `opened` and `ended` are places in the log. `served` is what the watcher's clock read at the opening.
CREATE TABLE IF NOT EXISTS hands (
  commitment BLOB PRIMARY KEY,
  opened INTEGER NOT NULL,
  served INTEGER NOT NULL,
  ended INTEGER
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS running ON hands (served) WHERE ended IS NULL;

CREATE TABLE IF NOT EXISTS findings (
  name TEXT PRIMARY KEY,
  json BLOB NOT NULL,
  is_accepted INTEGER NOT NULL DEFAULT 0
);
