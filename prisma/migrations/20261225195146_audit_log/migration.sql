-- CreateTable
CREATE TABLE "AuditEvent" (
    "organizationId" UUID NOT NULL,
    "sequence" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorType" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "targetType" TEXT NOT NULL,
    "targetId" TEXT NOT NULL,
    "teamId" TEXT,
    "details" TEXT NOT NULL,
    "personKeyId" TEXT,
    "personal" TEXT,
    "keyVersion" INTEGER NOT NULL,
    "mac" TEXT NOT NULL,

    CONSTRAINT "AuditEvent_pkey" PRIMARY KEY ("organizationId","sequence")
);

-- CreateTable
CREATE TABLE "AuditHead" (
    "organizationId" UUID NOT NULL,
    "sequence" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "signature" TEXT NOT NULL,

    CONSTRAINT "AuditHead_pkey" PRIMARY KEY ("organizationId")
);

-- CreateTable
CREATE TABLE "PersonKey" (
    "id" UUID NOT NULL,
    "email" TEXT NOT NULL,
    "keyVersion" INTEGER NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "PersonKey_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "AuditEvent_organizationId_at_sequence_idx" ON "AuditEvent"("organizationId", "at", "sequence");

-- CreateIndex
CREATE INDEX "AuditEvent_organizationId_actorId_sequence_idx" ON "AuditEvent"("organizationId", "actorId", "sequence");

-- CreateIndex
CREATE INDEX "AuditEvent_organizationId_action_sequence_idx" ON "AuditEvent"("organizationId", "action", "sequence");

-- CreateIndex
CREATE INDEX "AuditEvent_organizationId_targetType_sequence_idx" ON "AuditEvent"("organizationId", "targetType", "sequence");

-- CreateIndex
CREATE INDEX "AuditEvent_organizationId_teamId_sequence_idx" ON "AuditEvent"("organizationId", "teamId", "sequence");

-- CreateIndex
CREATE UNIQUE INDEX "PersonKey_email_key" ON "PersonKey"("email");

-- AddForeignKey
ALTER TABLE "AuditEvent" ADD CONSTRAINT "AuditEvent_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditHead" ADD CONSTRAINT "AuditHead_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- The log only grows. ALWAYS keeps the triggers on in a session that turns the ordinary ones off.
CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The audit log is append-only: % on % is refused.', TG_OP, TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "AuditEvent"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
ALTER TABLE "AuditEvent" ENABLE ALWAYS TRIGGER append_only;

CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON "AuditHead"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
ALTER TABLE "AuditHead" ENABLE ALWAYS TRIGGER append_only;
