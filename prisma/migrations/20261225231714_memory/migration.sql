-- CreateEnum
CREATE TYPE "DirectiveKind" AS ENUM ('suppress', 'override', 'context', 'target');

-- CreateEnum
CREATE TYPE "InsightStatus" AS ENUM ('active', 'pending', 'accepted', 'dismissed', 'retired', 'promoted');

-- CreateEnum
CREATE TYPE "InsightOperation" AS ENUM ('ADD', 'UPDATE', 'DELETE', 'NOOP');

-- CreateTable
CREATE TABLE "Directive" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "employeeId" UUID NOT NULL,
    "kind" "DirectiveKind" NOT NULL,
    "rule" TEXT,
    "kpi" TEXT,
    "subjectId" UUID,
    "text" TEXT NOT NULL,
    "thresholds" JSONB,
    "priority" "Priority",
    "target" JSONB,
    "lastDay" TEXT,
    "version" INTEGER NOT NULL DEFAULT 1,
    "authorId" UUID,
    "insightId" UUID,
    "writtenAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" TIMESTAMPTZ(3),
    "retiredAt" TIMESTAMPTZ(3),

    CONSTRAINT "Directive_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Insight" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "employeeId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "rule" TEXT,
    "kpi" TEXT NOT NULL,
    "subjectId" UUID,
    "status" "InsightStatus" NOT NULL,
    "decidedOn" TEXT,

    CONSTRAINT "Insight_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "InsightEntry" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "revisionId" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "insightId" UUID NOT NULL,
    "operation" "InsightOperation" NOT NULL,
    "reason" TEXT,
    "claim" TEXT NOT NULL,
    "evidence" TEXT NOT NULL,
    "cites" JSONB NOT NULL,
    "since" TEXT NOT NULL,
    "sourceId" UUID NOT NULL,

    CONSTRAINT "InsightEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "MemoryUse" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "revisionId" UUID NOT NULL,
    "directiveId" UUID,
    "entryId" UUID,
    "reviewedAt" TIMESTAMPTZ(3),

    CONSTRAINT "MemoryUse_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Directive_insightId_key" ON "Directive"("insightId");

-- CreateIndex
CREATE INDEX "Directive_employeeId_id_idx" ON "Directive"("employeeId", "id");

-- CreateIndex
CREATE INDEX "Insight_organizationId_status_idx" ON "Insight"("organizationId", "status");

-- CreateIndex
CREATE UNIQUE INDEX "Insight_employeeId_key_key" ON "Insight"("employeeId", "key");

-- CreateIndex
CREATE INDEX "InsightEntry_insightId_idx" ON "InsightEntry"("insightId");

-- CreateIndex
CREATE INDEX "InsightEntry_sourceId_idx" ON "InsightEntry"("sourceId");

-- CreateIndex
CREATE UNIQUE INDEX "InsightEntry_revisionId_position_key" ON "InsightEntry"("revisionId", "position");

-- CreateIndex
CREATE INDEX "MemoryUse_directiveId_idx" ON "MemoryUse"("directiveId");

-- CreateIndex
CREATE INDEX "MemoryUse_entryId_idx" ON "MemoryUse"("entryId");

-- CreateIndex
CREATE UNIQUE INDEX "MemoryUse_revisionId_directiveId_key" ON "MemoryUse"("revisionId", "directiveId");

-- CreateIndex
CREATE UNIQUE INDEX "MemoryUse_revisionId_entryId_key" ON "MemoryUse"("revisionId", "entryId");

-- AddForeignKey
ALTER TABLE "Directive" ADD CONSTRAINT "Directive_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "Employee"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Directive" ADD CONSTRAINT "Directive_subjectId_fkey" FOREIGN KEY ("subjectId") REFERENCES "Subject"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Directive" ADD CONSTRAINT "Directive_insightId_fkey" FOREIGN KEY ("insightId") REFERENCES "Insight"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Insight" ADD CONSTRAINT "Insight_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "Employee"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Insight" ADD CONSTRAINT "Insight_subjectId_fkey" FOREIGN KEY ("subjectId") REFERENCES "Subject"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "InsightEntry" ADD CONSTRAINT "InsightEntry_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "RunRevision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "InsightEntry" ADD CONSTRAINT "InsightEntry_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "RunRevision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "InsightEntry" ADD CONSTRAINT "InsightEntry_insightId_fkey" FOREIGN KEY ("insightId") REFERENCES "Insight"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MemoryUse" ADD CONSTRAINT "MemoryUse_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "RunRevision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MemoryUse" ADD CONSTRAINT "MemoryUse_directiveId_fkey" FOREIGN KEY ("directiveId") REFERENCES "Directive"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MemoryUse" ADD CONSTRAINT "MemoryUse_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "InsightEntry"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "MemoryUse" ADD CONSTRAINT "MemoryUse_one_thing" CHECK (("directiveId" IS NULL) <> ("entryId" IS NULL));
