-- CreateEnum
CREATE TYPE "RunKind" AS ENUM ('analysis', 'agent');

-- DropIndex
DROP INDEX "Run_organizationId_date_id_idx";

-- AlterTable
ALTER TABLE "Delivery" ADD COLUMN     "afterId" UUID;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "eventKey" TEXT,
ADD COLUMN     "kind" "RunKind" NOT NULL DEFAULT 'analysis',
ALTER COLUMN "trigger" DROP NOT NULL;

-- CreateTable
CREATE TABLE "Conversation" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "employeeId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "ownerId" UUID,
    "length" INTEGER NOT NULL DEFAULT 1,
    "askedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Conversation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Question" (
    "runId" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "conversationId" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "askerId" UUID,
    "askerKey" TEXT NOT NULL,
    "channel" "DeliveryChannel" NOT NULL,
    "recipient" TEXT NOT NULL,
    "topic" JSONB,
    "askedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Question_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "RunEntry" (
    "organizationId" UUID NOT NULL,
    "revisionId" UUID NOT NULL,
    "step" TEXT NOT NULL,
    "content" JSONB NOT NULL,

    CONSTRAINT "RunEntry_pkey" PRIMARY KEY ("revisionId","step")
);

-- CreateIndex
CREATE INDEX "Conversation_ownerId_askedAt_idx" ON "Conversation"("ownerId", "askedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Conversation_employeeId_key_key" ON "Conversation"("employeeId", "key");

-- CreateIndex
CREATE INDEX "Question_organizationId_askerKey_askedAt_idx" ON "Question"("organizationId", "askerKey", "askedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Question_conversationId_position_key" ON "Question"("conversationId", "position");

-- CreateIndex
CREATE INDEX "Delivery_afterId_idx" ON "Delivery"("afterId");

-- CreateIndex
CREATE INDEX "Run_organizationId_kind_date_id_idx" ON "Run"("organizationId", "kind", "date", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Run_organizationId_eventKey_key" ON "Run"("organizationId", "eventKey");

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_afterId_fkey" FOREIGN KEY ("afterId") REFERENCES "Delivery"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Conversation" ADD CONSTRAINT "Conversation_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "Employee"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Question" ADD CONSTRAINT "Question_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Question" ADD CONSTRAINT "Question_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunEntry" ADD CONSTRAINT "RunEntry_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "RunRevision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Nulls never clash, so each kind of run has exactly one of the two unique keys.
ALTER TABLE "Run" ADD CONSTRAINT key_of_its_kind
  CHECK ((kind = 'analysis') = (trigger IS NOT NULL) AND (kind = 'agent') = ("eventKey" IS NOT NULL));
