# The Temporal server: all four services in one process, on PostgreSQL, with mutual TLS on every port.
log: { stdout: true, level: warn }

persistence:
  numHistoryShards: 64 # It cannot be changed after the first start.
  defaultStore: default
  visibilityStore: visibility
  datastores:
    default:
      sql: &sql
        pluginName: postgres12
        databaseName: temporal
        connectAddr: postgres:5432
        connectProtocol: tcp
        user: temporal
        passwordCommand: { command: cat, args: [/secrets/temporal.password] }
        maxConns: 10 # For each service.
        maxIdleConns: 10
        maxConnLifetime: 1h
        tls: { enabled: true, caFile: /secrets/postgres-ca.pem, enableHostVerification: true, serverName: postgres }
    visibility:
      sql:
        <<: *sql
        databaseName: temporal_visibility
        maxConns: 4
        maxIdleConns: 4

global:
  membership: { maxJoinDuration: 30s, broadcastAddress: 127.0.0.1 }
  tls:
    internode: &tls
      server:
        certFile: /secrets/temporal.pem
        keyFile: /secrets/temporal.key
        requireClientAuth: true
        clientCaFiles: [/secrets/temporal-ca.pem]
      client:
        serverName: temporal
        rootCaFiles: [/secrets/temporal-ca.pem]
    frontend: *tls

services:
  frontend:
    rpc: { grpcPort: 7233, membershipPort: 6933, bindOnIP: 0.0.0.0 }
  history:
    rpc: { grpcPort: 7234, membershipPort: 6934, bindOnLocalHost: true }
  matching:
    rpc: { grpcPort: 7235, membershipPort: 6935, bindOnLocalHost: true }
  worker:
    rpc: { grpcPort: 7239, membershipPort: 6939, bindOnLocalHost: true }

clusterMetadata:
  failoverVersionIncrement: 10
  masterClusterName: active
  currentClusterName: active
  clusterInformation:
    active: { enabled: true, initialFailoverVersion: 1, rpcAddress: "127.0.0.1:7233" }

dynamicConfigClient: { filepath: /etc/cadre/temporal-dynamic.yaml, pollInterval: 60s }
