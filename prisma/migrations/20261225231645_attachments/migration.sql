-- CreateEnum
CREATE TYPE "AttachmentStatus" AS ENUM ('unfetched', 'queued', 'extracted', 'skipped', 'deleted');

-- CreateTable
CREATE TABLE "Attachment" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "teamId" UUID NOT NULL,
    "employeeId" UUID,
    "source" TEXT NOT NULL,
    "externalId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "declaredType" TEXT,
    "foundIn" TEXT,
    "link" TEXT,
    "date" TEXT,
    "revisionId" UUID,
    "status" "AttachmentStatus" NOT NULL,
    "reason" TEXT,
    "kind" TEXT,
    "bytes" INTEGER,
    "contentHash" TEXT,
    "content" BYTEA,
    "dueAt" TIMESTAMPTZ(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "sandboxLacks" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "settledAt" TIMESTAMPTZ(3),

    CONSTRAINT "Attachment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Passage" (
    "organizationId" UUID NOT NULL,
    "attachmentId" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "page" INTEGER NOT NULL,
    "sheet" TEXT,
    "scanned" BOOLEAN NOT NULL,
    "text" TEXT NOT NULL,
    "search" tsvector NOT NULL,

    CONSTRAINT "Passage_pkey" PRIMARY KEY ("attachmentId","position")
);

-- CreateIndex
CREATE INDEX "Attachment_teamId_contentHash_idx" ON "Attachment"("teamId", "contentHash");

-- CreateIndex
CREATE INDEX "Attachment_employeeId_status_settledAt_idx" ON "Attachment"("employeeId", "status", "settledAt");

-- CreateIndex
CREATE INDEX "Attachment_organizationId_dueAt_idx" ON "Attachment"("organizationId", "dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Attachment_teamId_source_externalId_key" ON "Attachment"("teamId", "source", "externalId");

-- CreateIndex
CREATE UNIQUE INDEX "Attachment_organizationId_id_key" ON "Attachment"("organizationId", "id");

-- CreateIndex
CREATE INDEX "Passage_search_idx" ON "Passage" USING GIN ("search");

-- AddForeignKey
ALTER TABLE "Attachment" ADD CONSTRAINT "Attachment_organizationId_teamId_fkey" FOREIGN KEY ("organizationId", "teamId") REFERENCES "Team"("organizationId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attachment" ADD CONSTRAINT "Attachment_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "Employee"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Passage" ADD CONSTRAINT "Passage_organizationId_attachmentId_fkey" FOREIGN KEY ("organizationId", "attachmentId") REFERENCES "Attachment"("organizationId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A file's bytes are kept while it waits for the parser, and no longer.
ALTER TABLE "Attachment" ADD CONSTRAINT "Attachment_queued_check"
  CHECK (("status" = 'queued') = ("content" IS NOT NULL) AND ("status" = 'queued') = ("dueAt" IS NOT NULL));
