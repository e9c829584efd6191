-- A tool server's breaker, and its alert, go by the server's id in place of its name. Of namesakes, the oldest takes them.
CREATE TEMPORARY TABLE server ON COMMIT DROP AS
  SELECT DISTINCT ON ("organizationId", name) "organizationId", name, id::text FROM "ToolServer"
  ORDER BY "organizationId", name, id;

UPDATE "Breaker" breaker SET endpoint = server.id FROM server
  WHERE breaker."organizationId" = server."organizationId" AND channel::text = 'tool' AND endpoint = server.name;

UPDATE "Alert" alert SET key = 'tool/' || server.id || substring(key FROM '/\d+$') FROM server
  WHERE alert."organizationId" = server."organizationId" AND kind = 'breaker_open'
    AND key = 'tool/' || server.name || substring(key FROM '/\d+$');
