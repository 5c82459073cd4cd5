-- The tables of Ghost that a feed needs, with times in Berlin's zone.
CREATE TABLE users (id varchar(24) PRIMARY KEY, name varchar(191) NOT NULL, website varchar(2000));
CREATE TABLE tags (id varchar(24) PRIMARY KEY, name varchar(191) NOT NULL, visibility varchar(50) NOT NULL);
CREATE TABLE posts (
	id varchar(24) PRIMARY KEY, title varchar(2000) NOT NULL, slug varchar(191), html text,
	custom_excerpt varchar(2000), feature_image varchar(2000), locale varchar(6),
	type varchar(50) NOT NULL DEFAULT 'post', status varchar(50) NOT NULL DEFAULT 'published',
	visibility varchar(50) NOT NULL DEFAULT 'public', published_at timestamp, updated_at timestamp
);
CREATE TABLE posts_authors (post_id varchar(24), author_id varchar(24), sort_order integer NOT NULL);
CREATE TABLE posts_tags (post_id varchar(24), tag_id varchar(24), sort_order integer NOT NULL);

INSERT INTO users VALUES ('u1', 'Bob, Jr.', NULL), ('u2', 'Ann Lee', 'https://ann.example/');
INSERT INTO tags VALUES ('t1', 'Köln, "Altstadt"', 'public'), ('t2', 'Brot', 'public'), ('t3', '#hidden', 'internal');
INSERT INTO posts_authors VALUES ('p1', 'u1', 1), ('p1', 'u2', 0), ('p2', 'u1', 0);
INSERT INTO posts_tags VALUES ('p1', 't1', 0), ('p1', 't2', 1), ('p1', 't3', 2);
INSERT INTO posts (id, title, slug, html, custom_excerpt, feature_image, locale, published_at, updated_at) VALUES
	('p1', 'Roggen & Dinkel', 'roggen', '<p><a href="__GHOST_URL__/ofen/">Heiß</a> backen.</p>', 'Zwei Brote.',
		'__GHOST_URL__/content/images/a.png', 'de', '2024-03-01 11:00', '2024-07-01 12:00'),
	('p2', 'Just now', 'now', '<p>New.</p>', NULL, NULL, NULL,
		-- Winter time keeps the post due during the hour that is repeated in autumn.
		(now() - interval '1 minute') AT TIME ZONE 'UTC' + interval '1 hour', NULL);

-- None of these may be published, or use up the limit.
INSERT INTO posts (id, title, type, status, visibility, published_at) VALUES
	('p3', 'Draft', 'post', 'draft', 'public', NULL),
	('p4', 'Paid', 'post', 'published', 'paid', '2024-01-01'),
	('p5', 'About', 'page', 'published', 'public', '2024-01-01');
INSERT INTO posts (id, title, status, published_at)
SELECT 's' || n, 'Scheduled', CASE n % 2 WHEN 0 THEN 'scheduled' ELSE 'published' END, '2999-01-01'
FROM generate_series(1, 50) n;
