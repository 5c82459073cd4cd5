# shellcheck shell=bash
# Temporary PostgreSQL and MariaDB servers for the tests, on loopback.
# It needs Debian's postgresql and mariadb-server packages.
#
#	. .ci/servers.sh
#	start_servers    # exports FEED_TEST_POSTGRES and FEED_TEST_MYSQL
#	stop_servers     # stops both and deletes their data

start_servers() {
	servers_dir=$(mktemp -d /tmp/feed-servers.XXXXXX) || return
	chmod 711 "$servers_dir"
	servers_password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
	servers_pids=()
	start_postgres && start_mariadb && return
	tail -n 30 "$servers_dir"/*.log >&2
	stop_servers
	return 1
}

stop_servers() {
	[[ -n ${servers_dir:-} ]] || return 0
	local pid
	for pid in "${servers_pids[@]}"; do
		# On SIGQUIT, both servers stop without waiting for clients.
		kill -QUIT "$pid" 2>/dev/null || true
		wait "$pid" 2>/dev/null || true
	done
	rm -rf "$servers_dir"
	unset servers_dir servers_pids servers_password FEED_TEST_POSTGRES FEED_TEST_MYSQL
}

start_postgres() {
	local dir=$servers_dir/postgres log=$servers_dir/postgres.log as bin port
	bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
	server_home postgres "$dir" || return
	"${as[@]}" tee "$dir/password" <<<"$servers_password" >/dev/null
	"${as[@]}" "$bin/initdb" --pgdata="$dir/data" --username=feed --pwfile="$dir/password" \
		--auth=scram-sha-256 --encoding=UTF8 --no-locale --no-sync >"$log" 2>&1 || return
	port=$(free_port) || return
	"${as[@]}" "$bin/postgres" -D "$dir/data" -h 127.0.0.1 -p "$port" -k "$dir" -c fsync=off >>"$log" 2>&1 &
	servers_pids+=($!)
	await $! "$bin/pg_isready" --host=127.0.0.1 --port="$port" --username=feed --dbname=postgres || return
	export FEED_TEST_POSTGRES="postgres://feed:$servers_password@127.0.0.1:$port/postgres?sslmode=disable"
}

start_mariadb() {
	local dir=$servers_dir/mariadb log=$servers_dir/mariadb.log as port
	server_home mysql "$dir" || return
	"${as[@]}" tee "$dir/init.sql" >/dev/null <<-SQL
		CREATE USER feed@'127.0.0.1' IDENTIFIED BY '$servers_password';
		GRANT ALL ON \`feed%\`.* TO feed@'127.0.0.1';
		CREATE DATABASE feed;
	SQL
	"${as[@]}" mariadb-install-db --no-defaults --datadir="$dir/data" --skip-test-db --skip-name-resolve \
		--innodb-log-file-size=8M >"$log" 2>&1 || return
	port=$(free_port) || return
	"${as[@]}" /usr/sbin/mariadbd --no-defaults --datadir="$dir/data" --socket="$dir/socket" --tmpdir="$dir" \
		--bind-address=127.0.0.1 --port="$port" --skip-name-resolve --init-file="$dir/init.sql" \
		--character-set-server=utf8mb4 --innodb-log-file-size=8M --innodb-flush-log-at-trx-commit=0 >>"$log" 2>&1 &
	servers_pids+=($!)
	MYSQL_PWD=$servers_password await $! mariadb --no-defaults --host=127.0.0.1 --port="$port" --user=feed \
		--execute='DO 1' feed || return
	export FEED_TEST_MYSQL="feed:$servers_password@tcp(127.0.0.1:$port)/feed"
}

# server_home ACCOUNT DIR makes DIR, and sets the caller's array "as" to a prefix
# that runs a command there. Neither server will run as root, so root uses ACCOUNT.
server_home() {
	as=(env --chdir="$2" HOME="$2" TMPDIR="$2" LC_ALL=C)
	mkdir -m 700 "$2" || return
	if ((EUID == 0)); then
		as+=(setpriv --reuid="$1" --regid="$1" --clear-groups)
		chown "$1:" "$2"
	fi
}

# free_port prints a loopback port that the kernel has just found unused.
free_port() {
	perl -MIO::Socket::INET -e 'print IO::Socket::INET->new(LocalAddr => "127.0.0.1", Listen => 1)->sockport'
}

# await PID COMMAND... repeats COMMAND until it succeeds, for at most a minute
# and only while the process is running.
await() {
	local pid=$1 deadline=$((SECONDS + 60))
	shift
	until "$@" >/dev/null 2>&1; do
		kill -0 "$pid" 2>/dev/null && ((SECONDS < deadline)) || return 1
		sleep 0.2
	done
}
