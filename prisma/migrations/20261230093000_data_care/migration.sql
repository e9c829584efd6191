ALTER TABLE "Action" ADD COLUMN "textRemovedAt" TIMESTAMPTZ(3);
ALTER TABLE "Blob" ADD COLUMN "usedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;
ALTER TABLE "Snapshot" ADD COLUMN "usedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;
ALTER TABLE "Organization" ADD COLUMN "erasing" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "RunRevision" ADD COLUMN "recordsRemovedAt" TIMESTAMPTZ(3);

CREATE INDEX "RunRevision_snapshotId_idx" ON "RunRevision"("snapshotId");

CREATE TABLE "Retention" (
    "organizationId" UUID NOT NULL,
    "days" JSONB NOT NULL,
    "appliedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Retention_pkey" PRIMARY KEY ("organizationId")
);

ALTER TABLE "Retention" ADD CONSTRAINT "Retention_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "Erasure" (
    "organizationId" UUID NOT NULL,
    "slug" TEXT,
    "employeeIds" UUID[],
    "actorId" TEXT NOT NULL,
    "requestedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMPTZ(3),
    "keyVersion" INTEGER NOT NULL,
    "mac" TEXT NOT NULL,

    CONSTRAINT "Erasure_pkey" PRIMARY KEY ("organizationId")
);

-- Retention and erasure alone change what is immutable, and say so for the length of their transaction.
CREATE OR REPLACE FUNCTION refuse_update() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('cadre.removing', true) = 'on' THEN
        RETURN NEW;
    END IF;
    RAISE EXCEPTION 'This % row is immutable', TG_TABLE_NAME;
END
$$;

-- Every column but "usedAt".
DROP TRIGGER immutable ON "Blob";
CREATE TRIGGER immutable BEFORE UPDATE OF "organizationId", hash, data ON "Blob"
  FOR EACH ROW EXECUTE FUNCTION refuse_update();
DROP TRIGGER immutable ON "Snapshot";
CREATE TRIGGER immutable BEFORE UPDATE OF id, "organizationId", hash, "dataHash", manifest, "createdAt" ON "Snapshot"
  FOR EACH ROW EXECUTE FUNCTION refuse_update();

-- A log goes with its organization, and in no other way. Whoever may write rows may write an erasure too, so it also
-- takes a right that the tables' owner has and the API's role lacks.
CREATE OR REPLACE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_LEVEL = 'ROW' AND pg_catalog.has_table_privilege(TG_RELID, 'TRUNCATE') THEN
    IF EXISTS (SELECT FROM "Erasure" WHERE "organizationId" = OLD."organizationId") THEN
      RETURN OLD;
    END IF;
  END IF;
  RAISE EXCEPTION 'The audit log is append-only: % on % is refused.', TG_OP, TG_TABLE_NAME;
END $$;

DROP TRIGGER append_only ON "AuditEvent";
CREATE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON "AuditEvent"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
CREATE TRIGGER kept BEFORE DELETE ON "AuditEvent" FOR EACH ROW EXECUTE FUNCTION refuse_audit_change();
ALTER TABLE "AuditEvent" ENABLE ALWAYS TRIGGER append_only, ENABLE ALWAYS TRIGGER kept;

DROP TRIGGER append_only ON "AuditHead";
CREATE TRIGGER append_only BEFORE TRUNCATE ON "AuditHead" FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
CREATE TRIGGER kept BEFORE DELETE ON "AuditHead" FOR EACH ROW EXECUTE FUNCTION refuse_audit_change();
ALTER TABLE "AuditHead" ENABLE ALWAYS TRIGGER append_only, ENABLE ALWAYS TRIGGER kept;

-- It is all that is left of a log.
CREATE TRIGGER kept BEFORE DELETE ON "Erasure" FOR EACH ROW EXECUTE FUNCTION refuse_audit_change();
ALTER TABLE "Erasure" ENABLE ALWAYS TRIGGER kept;
