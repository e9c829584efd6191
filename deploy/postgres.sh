#!/bin/sh
# Starts PostgreSQL with a role for each service. The roles are set at every start, which is how a password is renewed.
set -eu

if [ ! -d "$PGDATA" ]; then
  rm -rf "$PGDATA.new" # It is moved into place whole, so that a first start that is cut short leaves no half of one.
  initdb --pgdata "$PGDATA.new" --username postgres --auth reject --encoding UTF8 --locale C >/dev/null
  mv "$PGDATA.new" "$PGDATA"
fi

# The superuser has no password, and no way in but from inside this container.
cat >/tmp/pg_hba.conf <<'RULES'
local   all                          postgres            peer
hostssl cadre                        cadre,cadre_api all scram-sha-256
hostssl temporal,temporal_visibility temporal        all scram-sha-256
RULES

pg_ctl start --wait --timeout 3600 --silent -o "-c log_min_messages=fatal -c listen_addresses= -k /tmp -c hba_file=/tmp/pg_hba.conf"
psql --quiet --username postgres --set ON_ERROR_STOP=1 --output /dev/null <<'SQL'
SET log_min_error_statement = panic; -- Or an error would log a password.
SELECT format('CREATE ROLE %I LOGIN', name) FROM unnest('{cadre,cadre_api,temporal}'::text[]) name
WHERE to_regrole(name) IS NULL \gexec
SELECT format('ALTER ROLE %I PASSWORD %L', name, rtrim(pg_read_file('/secrets/' || name || '.password'), E'\n'))
FROM unnest('{cadre,cadre_api,temporal}'::text[]) name \gexec
SELECT format('CREATE DATABASE %I OWNER %I', name, owner)
FROM (VALUES ('cadre', 'cadre'), ('temporal', 'temporal'), ('temporal_visibility', 'temporal')) wanted (name, owner)
WHERE name NOT IN (SELECT datname FROM pg_database) \gexec

\connect cadre
SET client_min_messages = warning;
CREATE EXTENSION IF NOT EXISTS vector;
-- The API reads and writes rows. It cannot change a table, or get round the triggers that guard the audit log.
ALTER DEFAULT PRIVILEGES FOR ROLE cadre GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO cadre_api;
ALTER DEFAULT PRIVILEGES FOR ROLE cadre GRANT USAGE ON SEQUENCES TO cadre_api;
SQL
pg_ctl stop --wait --silent

# Failed statements stay out of the log, since their errors quote rows.
exec postgres -c listen_addresses='*' -k /tmp -c hba_file=/tmp/pg_hba.conf -c max_connections=300 -c log_min_messages=log \
  -c ssl=on -c ssl_cert_file=/secrets/postgres.pem -c ssl_key_file=/secrets/postgres.key
