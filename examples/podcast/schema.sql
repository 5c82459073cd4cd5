CREATE TABLE episodes (
	id           INTEGER PRIMARY KEY,
	published    TEXT NOT NULL, -- in UTC
	season       INTEGER,
	episode      INTEGER,
	episode_type TEXT NOT NULL,
	explicit     INTEGER NOT NULL DEFAULT 0,
	members_only INTEGER NOT NULL DEFAULT 0,
	title        TEXT NOT NULL,
	subtitle     TEXT,
	notes        TEXT NOT NULL, -- HTML
	tune         TEXT NOT NULL, -- the notes that the audio is generated from
	bytes        INTEGER,       -- these two are set once the audio is generated
	seconds      INTEGER
);

INSERT INTO episodes (id, published, season, episode, episode_type, title, subtitle, notes, tune) VALUES
	(1, '2024-03-01 09:00:00', 1, NULL, 'trailer', 'Three bells', 'What is to come',
		'<p>A taste of the first season.</p>', 'CEG'),
	(2, '2024-03-08 09:00:00', 1, 1, 'full', 'Up & down', 'A scale, both ways',
		'<p>We climb five steps, and <b>come back</b>.</p>', 'CDEFGFEDC'),
	(3, '2024-03-15 09:00:00', 1, 2, 'full', 'The quarter hour', 'As a clock would',
		'<p>Four bells in two orders. <a href="/#episode-2">Start with the scale</a> if you are new.</p>', 'BGADDABG');

INSERT INTO episodes (id, published, season, episode_type, members_only, title, notes, tune) VALUES
	(4, '2024-03-22 09:00:00', 1, 'bonus', 1, 'Rehearsal', '<p>With thanks to our members.</p>', 'GFEDCC');

CREATE TABLE chapters (
	episode INTEGER NOT NULL REFERENCES episodes,
	start   REAL NOT NULL, -- in seconds
	title   TEXT NOT NULL
);

INSERT INTO chapters VALUES
	(2, 0, 'Up'), (2, 4.5, 'Down'), (3, 0, 'The first order'), (3, 3.6, 'The second order'),
	(4, 0, 'Down again');

-- Deleting a row ends that member's access to the feed and its files.
CREATE TABLE members (
	id    INTEGER PRIMARY KEY,
	token TEXT NOT NULL UNIQUE
);
