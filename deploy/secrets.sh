#!/bin/sh
# Usage: secrets.sh FOLDER [--renew]
# Gives each service, in a folder of its own, the passwords and certificates that it needs and no others.
# It makes what is missing, and replaces a certificate that has less than a year left. --renew replaces everything.
set -eu
umask 077
cd "$1"
case "${2:-}" in
  --renew) rm -f authority/*.password authority/*.pem ;;
  '') ;;
  *) echo 'The only option is --renew.' >&2 && exit 2 ;;
esac
mkdir -p authority api worker postgres temporal temporal-ui proxy

YEAR=31536000
NEW_KEY='-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'

# A service that starts meanwhile reads the old file or the new one, whole.
give() { # FILE SERVICE...
  file=$1 && shift
  for service; do cp "authority/$file" "$service/$file.new" && mv "$service/$file.new" "$service/$file"; done
}

# openssl draws its progress on standard error.
quietly() { said=$("$@" 2>&1) || { echo "$said" >&2 && exit 1; }; }

password() { # ROLE SERVICE
  [ -s "authority/$1.password" ] || openssl rand -hex -out "authority/$1.password" 32
  give "$1.password" postgres "$2"
}

# One for each kind of connection, so that a certificate for one opens no other.
authority() { # NAME SERVICE...
  name=$1 && shift
  # shellcheck disable=SC2086
  [ -s "authority/$name-ca.pem" ] || quietly openssl req -config /dev/null -x509 $NEW_KEY -days 7300 \
    -subj "/CN=Cadre $name authority" -keyout "authority/$name-ca.key" -out "authority/$name-ca.pem" \
    -addext basicConstraints=critical,CA:TRUE -addext keyUsage=critical,keyCertSign
  give "$name-ca.pem" "$@"
}

certificate() { # AUTHORITY SERVICE USES
  ca="authority/$1-ca" && own="$2/$1"
  if ! openssl verify -CAfile "$ca.pem" -attime $(($(date +%s) + YEAR)) "$own.pem" >/dev/null 2>&1; then
    rm -f "$own.pem"
    # shellcheck disable=SC2086
    quietly openssl req -config /dev/null -x509 $NEW_KEY -days 730 -CA "$ca.pem" -CAkey "$ca.key" \
      -subj "/CN=$2" -keyout "$own.key" -out "$own.pem" \
      -addext basicConstraints=CA:FALSE -addext "subjectAltName=DNS:$2" -addext "extendedKeyUsage=$3"
  fi
  echo "$own.pem is valid until $(openssl x509 -in "$own.pem" -noout -enddate | cut -d= -f2)"
}

password cadre worker
password cadre_api api
password temporal temporal

authority postgres api worker temporal
certificate postgres postgres serverAuth

authority temporal temporal api worker temporal-ui
certificate temporal temporal serverAuth,clientAuth
for client in api worker temporal-ui; do certificate temporal "$client" clientAuth; done

authority api api proxy
certificate api api serverAuth
certificate api proxy clientAuth
