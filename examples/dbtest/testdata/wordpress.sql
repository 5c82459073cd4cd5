-- The tables of WordPress that a feed needs, for a site in Tokyo.
CREATE TABLE wp_users (
	ID BIGINT UNSIGNED PRIMARY KEY, user_login VARCHAR(60) NOT NULL,
	user_url VARCHAR(100) NOT NULL DEFAULT '', display_name VARCHAR(250) NOT NULL, KEY (user_login)
);
CREATE TABLE wp_posts (
	ID BIGINT UNSIGNED PRIMARY KEY AUTO_INCREMENT, post_author BIGINT UNSIGNED NOT NULL DEFAULT 0,
	post_date DATETIME NOT NULL DEFAULT '0000-00-00 00:00:00',
	post_date_gmt DATETIME NOT NULL DEFAULT '0000-00-00 00:00:00',
	post_modified DATETIME NOT NULL DEFAULT '0000-00-00 00:00:00',
	post_title TEXT NOT NULL DEFAULT '', post_excerpt TEXT NOT NULL DEFAULT '',
	post_content LONGTEXT NOT NULL DEFAULT '',
	post_status VARCHAR(20) NOT NULL DEFAULT 'publish', post_password VARCHAR(255) NOT NULL DEFAULT '',
	post_name VARCHAR(200) NOT NULL DEFAULT '', post_parent BIGINT UNSIGNED NOT NULL DEFAULT 0,
	guid VARCHAR(255) NOT NULL DEFAULT '', post_type VARCHAR(20) NOT NULL DEFAULT 'post',
	post_mime_type VARCHAR(100) NOT NULL DEFAULT '',
	KEY (post_type, post_status, post_date, ID), KEY (post_parent)
);
CREATE TABLE wp_terms (term_id BIGINT UNSIGNED PRIMARY KEY, name VARCHAR(200) NOT NULL);
CREATE TABLE wp_term_taxonomy (
	term_taxonomy_id BIGINT UNSIGNED PRIMARY KEY, term_id BIGINT UNSIGNED NOT NULL, taxonomy VARCHAR(32) NOT NULL
);
CREATE TABLE wp_term_relationships (
	object_id BIGINT UNSIGNED, term_taxonomy_id BIGINT UNSIGNED, term_order INT NOT NULL,
	PRIMARY KEY (object_id, term_taxonomy_id)
);

INSERT INTO wp_users VALUES (1, 'bob', '', 'Bob, Jr.'), (2, 'aki', 'https://aki.example/', '秋 &amp; Co');
INSERT INTO wp_terms VALUES (1, 'Food &amp; drink'), (2, 'Tokyo, Japan'), (3, 'パン "rye"'), (4, 'bob'), (5, 'aki');
INSERT INTO wp_term_taxonomy VALUES
	(11, 1, 'category'), (12, 2, 'post_tag'), (13, 3, 'post_tag'), (14, 4, 'author'), (15, 5, 'author');
INSERT INTO wp_term_relationships VALUES (1, 11, 0), (1, 12, 0), (1, 13, 0), (1, 14, 2), (1, 15, 1);

INSERT INTO wp_posts (ID, post_author, post_date, post_date_gmt, post_modified, post_name, guid,
	post_title, post_excerpt, post_content)
VALUES
	(1, 2, '2024-03-01 19:00', '2024-03-01 10:00', '2024-03-01 20:00', 'rye', 'https://example.com/?p=1',
		'Rye &amp; <em>spelt</em> &#8211; 1 &lt; 2', 'Two loaves.', '<p>Bake <a href="/oven/">hot</a>.</p>'),
	(2, 1, UTC_TIMESTAMP() + INTERVAL 539 MINUTE, UTC_TIMESTAMP() - INTERVAL 1 MINUTE, '0000-00-00', 'now',
		'https://example.com/?p=2', 'Just now', '', '<p>New.</p>');
INSERT INTO wp_posts (post_parent, post_type, post_status, post_mime_type, guid) VALUES
	(1, 'attachment', 'inherit', 'audio/mpeg', 'https://example.com/a,b.mp3'),
	(1, 'attachment', 'inherit', 'image/png', 'https://example.com/a.png');

-- None of these may be published, or use up the limit.
INSERT INTO wp_posts (post_title, post_type, post_status, post_password) VALUES
	('Draft', 'post', 'draft', ''), ('Locked', 'post', 'publish', 'secret'), ('About', 'page', 'publish', '');
INSERT INTO wp_posts (post_title, post_status, post_date, post_date_gmt)
SELECT 'Scheduled', IF(seq % 2, 'future', 'publish'), '2999-01-01 09:00', '2999-01-01' FROM seq_1_to_50;
