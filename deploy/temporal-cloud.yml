# Temporal Cloud, or another Temporal that you have, in place of the one in docker-compose.yml.
# In .env: COMPOSE_FILE=docker-compose.yml:deploy/temporal-cloud.yml
x-outside: &outside
  environment:
    TEMPORAL_ADDRESS: ${TEMPORAL_ADDRESS:?Set it in .env}
    TEMPORAL_NAMESPACE: ${TEMPORAL_NAMESPACE:?Set it in .env}
    TEMPORAL_TLS_CERT: ${TEMPORAL_TLS_CERT:-}
    TEMPORAL_TLS_KEY: ${TEMPORAL_TLS_KEY:-}
    TEMPORAL_TLS_CA: ${TEMPORAL_TLS_CA:-}
    TEMPORAL_UI_URL: ${TEMPORAL_UI_URL:-https://cloud.temporal.io}
  volumes: [./certificates/temporal:/certificates:ro]

services:
  api:
    <<: *outside
    depends_on: !override
      migrate: { condition: service_completed_successfully }
  worker:
    <<: *outside
    depends_on: !override
      migrate: { condition: service_completed_successfully }
  cadre: *outside
  temporal: { profiles: [unused] }
  temporal-schema: { profiles: [unused] }
  temporal-namespace: { profiles: [unused] }
  temporal-ui: { profiles: [unused] }
