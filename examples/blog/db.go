package main

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"github.com/feed/feed"
)

const schema = `
	CREATE TABLE IF NOT EXISTS posts (
		id BIGINT PRIMARY KEY, title TEXT, summary TEXT, body TEXT, author TEXT,
		published TIMESTAMP NOT NULL);
	CREATE INDEX IF NOT EXISTS posts_by_date ON posts (published, id);
	CREATE TABLE IF NOT EXISTS tags (post BIGINT, tag TEXT, PRIMARY KEY (post, tag));
	CREATE INDEX IF NOT EXISTS tags_by_name ON tags (tag);
	CREATE TABLE IF NOT EXISTS members (name TEXT PRIMARY KEY, token TEXT UNIQUE NOT NULL);
	CREATE TABLE IF NOT EXISTS letters (
		id BIGINT PRIMARY KEY, title TEXT, body TEXT, published TIMESTAMP NOT NULL);
	CREATE TABLE IF NOT EXISTS revision AS SELECT CAST(0 AS BIGINT) AS n;`

// The triggers count each write to a table, for blog.version.
const (
	sqliteTrigger = `
		CREATE TRIGGER IF NOT EXISTS %[1]s_%[2]s AFTER %[2]s ON %[1]s
		BEGIN UPDATE revision SET n = n + 1; END;`
	postgresTrigger = `
		CREATE OR REPLACE TRIGGER %[1]s_%[2]s AFTER %[2]s ON %[1]s EXECUTE FUNCTION revise();`
	postgresSetUp = `
		SELECT pg_advisory_xact_lock(1); -- replicas may start together
		CREATE OR REPLACE FUNCTION revise() RETURNS trigger LANGUAGE plpgsql
			AS 'BEGIN UPDATE revision SET n = n + 1; RETURN NULL; END';`
)

// openDB opens the database. If it has no posts, openDB adds samples, and a
// member with the given token.
func openDB(source string, items int, token string) (*sql.DB, error) {
	driver, setUp, trigger := "sqlite", "PRAGMA busy_timeout = 5000;"+schema, sqliteTrigger
	connections := 1 // each connection has its own :memory:
	if strings.HasPrefix(source, "postgres://") || strings.HasPrefix(source, "postgresql://") {
		driver, setUp, trigger = "pgx", postgresSetUp+schema, postgresTrigger
		connections = 8
	}
	for _, table := range []string{"posts", "tags", "letters"} {
		for _, event := range []string{"insert", "update", "delete"} {
			setUp += fmt.Sprintf(trigger, table, event)
		}
	}
	db, err := sql.Open(driver, cmp.Or(source, ":memory:"))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	if err := fill(db, setUp, items, token); err != nil {
		return nil, fmt.Errorf("setting up the database: %w", errors.Join(err, db.Close()))
	}
	return db, nil
}

var samples = []struct{ title, summary, tags string }{
	{"Why we still publish a feed", "Readers, not algorithms, decide what they see.", "web"},
	{"Generics: List<T> & friends", "When a <T> helps, and when it only adds noise.", "go"},
	{"Paging without OFFSET", "Start after a key, and every page costs the same.", "sql go"},
	{"Café notes: ETags, naïvely", "A 304 is a server's cheapest answer.", "web go"},
	{"Dates are harder than they look", "Store UTC; print “+0000”; never guess a zone.", "sql"},
}

func fill(db *sql.DB, setUp string, items int, token string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if _, err := tx.Exec(setUp); err != nil {
		return err
	}
	var filled bool
	if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM posts)`).Scan(&filled); err != nil {
		return err
	}
	if filled || items == 0 {
		return tx.Commit()
	}
	_, err = tx.Exec(`INSERT INTO members VALUES ('sample', $1) ON CONFLICT DO NOTHING`, token)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`
		INSERT INTO letters
		VALUES (1, 'Thank you', '<p>Only members see this.</p>', '2025-06-01 09:00:00')
		ON CONFLICT DO NOTHING`)
	if err != nil {
		return err
	}
	newest := time.Date(2025, 6, 1, 9, 0, 0, 0, time.UTC)
	for id := 1; id <= items; id++ {
		s := samples[id%len(samples)]
		body := "<p>" + feed.Plain(s.summary).HTML() +
			`</p><p>There is more on the <a href="/">home page</a>.</p>`
		published := newest.Add(time.Duration(id-items) * time.Hour).Format(time.DateTime)
		_, err := tx.Exec(`INSERT INTO posts VALUES ($1, $2, $3, $4, 'The editors', $5)`,
			id, fmt.Sprintf("%s (no. %d)", s.title, id), s.summary, body, published)
		for tag := range strings.FieldsSeq(s.tags) {
			if err == nil {
				_, err = tx.Exec(`INSERT INTO tags VALUES ($1, $2)`, id, tag)
			}
		}
		if err != nil {
			return err
		}
	}
	return tx.Commit()
}

// tags lists the tags of the posts that are due.
func (b *blog) tags(ctx context.Context) (tags []string, err error) {
	const query = `
		SELECT DISTINCT tag AS title FROM tags JOIN posts ON post = id
		WHERE published <= $1 ORDER BY tag`
	for it, err := range feed.Query(ctx, b.db, query, now()) {
		if err != nil {
			return nil, err
		}
		tags = append(tags, it.Title)
	}
	return tags, nil
}

// memberWith returns the name of the member who has a token.
func (b *blog) memberWith(ctx context.Context, token string) (name string, err error) {
	// PostgreSQL would fail a query with such text.
	if !utf8.ValidString(token) || strings.Contains(token, "\x00") {
		return "", sql.ErrNoRows
	}
	err = b.db.QueryRowContext(ctx, `SELECT name FROM members WHERE token = $1`, token).Scan(&name)
	return name, err
}

// now returns the current time in the form in which the tables hold dates.
func now() string { return time.Now().UTC().Format(time.DateTime) }
