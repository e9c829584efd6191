# From Node 25 on, the attachment parser is denied the network without a namespace, which a container may not make.
FROM node:26-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN node scripts/build.js
# Prisma's command and Vitest are optional peers, and the embedded PostgreSQL is optional. Temporal ships five platforms.
RUN npm prune --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund \
  && find node_modules/@temporalio/core-bridge/releases -mindepth 1 -maxdepth 1 \
    ! -name "$(uname -m)-unknown-linux-gnu" -exec rm -r {} +
# COPY keeps the clone's modes and gives its files to root, so a strict umask would hide them from Cadre's user.
RUN chmod -R a+rX package.json deploy dist docs employees prisma skills starters templates \
  && chmod 755 dist/command/main.js

FROM node:26-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git openssl \
  && rm -rf /var/lib/apt/lists/* \
  && groupadd --gid 999 cadre \
  && useradd --uid 999 --gid 999 --home-dir /data --no-create-home cadre
# A new volume takes its owner and mode from the folder that it is mounted on.
RUN install -d -o 999 -g 999 -m 700 /data /keys /api-keys /backups \
  /volumes/authority /volumes/api /volumes/worker /volumes/postgres \
  /volumes/temporal /volumes/temporal-ui /volumes/proxy /volumes/proxy-state
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json package.json
COPY --from=build /app/dist dist
COPY --from=build /app/employees employees
COPY --from=build /app/starters starters
COPY --from=build /app/templates templates
COPY --from=build /app/skills skills
COPY --from=build /app/prisma/migrations prisma/migrations
COPY --from=build /app/docs docs
COPY --from=build /app/deploy deploy
RUN ln -s /app/dist/command/main.js /usr/local/bin/cadre
ENV NODE_ENV=production CADRE_HOME=/data
USER 999:999
ENTRYPOINT ["cadre"]
