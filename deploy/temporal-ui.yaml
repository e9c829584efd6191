# enable-template
host: 127.0.0.1
port: 8080
publicPath: /temporal
enableUi: true
disableNewsFetch: true
hideLogs: true
defaultNamespace: cadre
temporalGrpcAddress: temporal:7233
tls:
  caFile: /secrets/temporal-ca.pem
  certFile: /secrets/temporal.pem
  keyFile: /secrets/temporal.key
  enableHostVerification: true
  serverName: temporal
cors:
  allowOrigins: ['{{ env "CADRE_URL" }}']
codec:
  endpoint: '{{ env "CADRE_URL" }}/codec'
  includeCredentials: true
