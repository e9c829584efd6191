#!/usr/bin/env bash
# Usage: npm run test:deploy [-- --real-temporal]
# Runs the Dockerfile's commands and docker-compose.yml's processes with no container engine. Needs Linux, micromamba and busybox.
# --real-temporal also builds Temporal's server, schema tool and UI with Go, once, in place of their stand-in.
set -euo pipefail
cd "$(dirname "$0")/.."

cache="${XDG_CACHE_HOME:-$HOME/.cache}/cadre"
version() { sed -n "s|.*image: $1:\([0-9.]*[0-9]\).*|\1|p" docker-compose.yml | head -1; }
node_major=$(sed -n 's/^FROM node:\([0-9]*\).*/\1/p' Dockerfile | head -1)

install() { # NAME PACKAGE...: prints the folder of its programs
  local prefix="$cache/$1"
  if [ ! -e "$prefix/installed" ]; then
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "${@:2}" >&2 && touch "$prefix/installed" || return
  fi
  echo "$prefix/bin"
}

DEPLOY_TOOLS=$(install "deploy-caddy-$(version caddy)" "caddy=$(version caddy)" docker-compose=5.5.1 bubblewrap shellcheck)
DEPLOY_NODE=$(install "deploy-node-$node_major" "nodejs=$node_major")
DEPLOY_POSTGRES=${PGVECTOR_BIN:-$(install deploy-postgres postgresql=18 "pgvector=$(version pgvector/pgvector)")}
DEPLOY_BUSYBOX=$(command -v busybox) || { echo 'Install busybox, which stands for the Alpine images.' >&2 && exit 1; }
DEPLOY_IMAGE=$(mktemp -d)
trap 'rm -rf "$DEPLOY_IMAGE"' EXIT
export DEPLOY_TOOLS DEPLOY_NODE DEPLOY_POSTGRES DEPLOY_BUSYBOX DEPLOY_IMAGE

if [ "${1:-}" = --real-temporal ]; then
  shift
  server=$(version temporalio/server) ui=$(version temporalio/ui)
  export DEPLOY_TEMPORAL="$cache/deploy-temporal-$server-$ui"
  build() { # NAME PACKAGE
    [ -x "$DEPLOY_TEMPORAL/$1" ] && return
    GOBIN="$DEPLOY_TEMPORAL/new" CGO_ENABLED=0 go install "$2"
    mv "$DEPLOY_TEMPORAL"/new/* "$DEPLOY_TEMPORAL/$1"
  }
  build temporal-server "go.temporal.io/server/cmd/server@v$server"
  build temporal-sql-tool "go.temporal.io/server/cmd/tools/sql@v$server"
  build ui-server "github.com/temporalio/ui-server/v2/cmd/server@v$ui"
fi

"$DEPLOY_TOOLS/shellcheck" deploy/*.sh scripts/test-deploy.sh
if command -v systemd-analyze >/dev/null; then systemd-analyze verify deploy/cadre.service; fi
node scripts/build.js
npx tsx scripts/fetch-temporal.ts
npx tsx test/deploy/support/build-image.ts
# A network of its own: the file's fixed ports are free there, and nothing reaches in or out.
"$DEPLOY_TOOLS/bwrap" --dev-bind / / --unshare-net --die-with-parent npx vitest run --project deploy --maxWorkers=1 "$@"
