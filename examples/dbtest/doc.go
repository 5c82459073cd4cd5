// Package dbtest holds the tests of package feed that need real databases.
// They are in this module to keep the drivers out of the library's go.mod.
//
// The PostgreSQL and MariaDB tests need FEED_TEST_POSTGRES (a URL) and
// FEED_TEST_MYSQL (a DSN), for accounts that may create databases. On Debian,
// with the postgresql and mariadb-server packages, this starts temporary servers
// and sets both:
//
//	. .ci/servers.sh && start_servers
//	go test ./examples/dbtest
//	stop_servers
package dbtest
