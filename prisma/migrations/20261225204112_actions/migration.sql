-- CreateEnum
CREATE TYPE "Dial" AS ENUM ('shadow', 'draft_only', 'gated', 'autonomous');

-- CreateEnum
CREATE TYPE "GrantTier" AS ENUM ('auto', 'notify');

-- CreateEnum
CREATE TYPE "ActionStatus" AS ENUM ('recorded', 'suppressed', 'held', 'granted', 'approved', 'rejected', 'sent_back', 'expired', 'void');

-- CreateEnum
CREATE TYPE "DeliveryChannel" AS ENUM ('slack', 'email', 'dashboard');

-- CreateEnum
CREATE TYPE "DeliveryStatus" AS ENUM ('held', 'pending', 'sending', 'sent', 'not_sent', 'unknown', 'dead', 'cancelled');

-- AlterTable
ALTER TABLE "Deployment" ADD COLUMN     "sweptAt" TIMESTAMPTZ(3),
ADD COLUMN     "url" TEXT;

-- AlterTable
ALTER TABLE "Employee" ADD COLUMN     "budgetSince" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "degradedAt" TIMESTAMPTZ(3),
ADD COLUMN     "scheduledSince" TIMESTAMPTZ(3),
ADD COLUMN     "signedOffAt" TIMESTAMPTZ(3),
ADD COLUMN     "trainingSince" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "Flag" ADD COLUMN     "snoozed" TEXT;

-- AlterTable
ALTER TABLE "Organization" ADD COLUMN     "haltedAt" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "RunRevision" ADD COLUMN     "missedDates" TEXT[];

-- AlterTable
ALTER TABLE "Seat" ADD COLUMN     "dial" "Dial" NOT NULL DEFAULT 'shadow';

-- CreateTable
CREATE TABLE "Grant" (
    "organizationId" UUID NOT NULL,
    "employeeId" UUID NOT NULL,
    "actionType" TEXT NOT NULL,
    "tier" "GrantTier" NOT NULL,
    "grantedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Grant_pkey" PRIMARY KEY ("employeeId","actionType")
);

-- CreateTable
CREATE TABLE "Action" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "teamId" UUID NOT NULL,
    "employeeId" UUID NOT NULL,
    "revisionId" UUID NOT NULL,
    "type" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "attempt" INTEGER NOT NULL,
    "date" TEXT NOT NULL,
    "subjectId" UUID,
    "priority" "Priority" NOT NULL,
    "status" "ActionStatus" NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "draft" JSONB NOT NULL,
    "edit" JSONB,
    "editDistance" INTEGER,
    "warnings" TEXT[],
    "evidence" JSONB NOT NULL,
    "confidence" DOUBLE PRECISION NOT NULL,
    "verdicts" JSONB[],
    "note" TEXT,
    "inResponseTo" TEXT,
    "approverId" UUID,
    "decidedById" UUID,
    "decidedAt" TIMESTAMPTZ(3),
    "remindAt" TIMESTAMPTZ(3),
    "escalateAt" TIMESTAMPTZ(3),
    "expiresAt" TIMESTAMPTZ(3),
    "wakeAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Action_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Alert" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "teamId" UUID,
    "employeeId" UUID,
    "runId" UUID,
    "actionId" UUID,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "resolvedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Alert_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "teamId" UUID,
    "actionId" UUID,
    "alertId" UUID,
    "channel" "DeliveryChannel" NOT NULL,
    "recipient" TEXT NOT NULL,
    "status" "DeliveryStatus" NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "providerId" TEXT,
    "reason" TEXT,
    "sentAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Breaker" (
    "organizationId" UUID NOT NULL,
    "channel" "DeliveryChannel" NOT NULL,
    "failures" INTEGER NOT NULL,
    "openUntil" TIMESTAMPTZ(3),

    CONSTRAINT "Breaker_pkey" PRIMARY KEY ("organizationId","channel")
);

-- CreateTable
CREATE TABLE "Breach" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "employeeId" UUID NOT NULL,
    "revisionId" UUID NOT NULL,
    "rule" TEXT NOT NULL,
    "kpi" TEXT NOT NULL,
    "subjectId" UUID,
    "title" TEXT NOT NULL,
    "priority" "Priority" NOT NULL,
    "message" TEXT NOT NULL,
    "nextStep" TEXT NOT NULL,
    "openedOn" TEXT NOT NULL,
    "closedOn" TEXT,
    "value" DOUBLE PRECISION,
    "status" TEXT,
    "worsenings" INTEGER NOT NULL DEFAULT 0,
    "assigneeId" UUID,
    "snoozedUntil" TEXT,
    "snoozedUntilWorse" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Breach_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Action_organizationId_status_id_idx" ON "Action"("organizationId", "status", "id");

-- CreateIndex
CREATE INDEX "Action_organizationId_wakeAt_idx" ON "Action"("organizationId", "wakeAt");

-- CreateIndex
CREATE INDEX "Action_employeeId_type_status_idx" ON "Action"("employeeId", "type", "status");

-- CreateIndex
CREATE INDEX "Action_revisionId_idx" ON "Action"("revisionId");

-- CreateIndex
CREATE INDEX "Action_subjectId_idx" ON "Action"("subjectId");

-- CreateIndex
CREATE UNIQUE INDEX "Action_organizationId_type_key_attempt_key" ON "Action"("organizationId", "type", "key", "attempt");

-- CreateIndex
CREATE INDEX "Alert_organizationId_resolvedAt_idx" ON "Alert"("organizationId", "resolvedAt");

-- CreateIndex
CREATE INDEX "Alert_actionId_idx" ON "Alert"("actionId");

-- CreateIndex
CREATE UNIQUE INDEX "Alert_organizationId_kind_key_key" ON "Alert"("organizationId", "kind", "key");

-- CreateIndex
CREATE INDEX "Delivery_organizationId_status_id_idx" ON "Delivery"("organizationId", "status", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Delivery_actionId_channel_recipient_key" ON "Delivery"("actionId", "channel", "recipient");

-- CreateIndex
CREATE UNIQUE INDEX "Delivery_alertId_channel_recipient_key" ON "Delivery"("alertId", "channel", "recipient");

-- CreateIndex
CREATE INDEX "Breach_employeeId_closedOn_idx" ON "Breach"("employeeId", "closedOn");

-- CreateIndex
CREATE INDEX "Breach_assigneeId_closedOn_idx" ON "Breach"("assigneeId", "closedOn");

-- AddForeignKey
ALTER TABLE "Grant" ADD CONSTRAINT "Grant_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "Employee"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Action" ADD CONSTRAINT "Action_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "Employee"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Action" ADD CONSTRAINT "Action_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "RunRevision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Action" ADD CONSTRAINT "Action_subjectId_fkey" FOREIGN KEY ("subjectId") REFERENCES "Subject"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Alert" ADD CONSTRAINT "Alert_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Alert" ADD CONSTRAINT "Alert_actionId_fkey" FOREIGN KEY ("actionId") REFERENCES "Action"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_actionId_fkey" FOREIGN KEY ("actionId") REFERENCES "Action"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_alertId_fkey" FOREIGN KEY ("alertId") REFERENCES "Alert"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Breaker" ADD CONSTRAINT "Breaker_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Breach" ADD CONSTRAINT "Breach_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "Employee"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Breach" ADD CONSTRAINT "Breach_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "RunRevision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Breach" ADD CONSTRAINT "Breach_subjectId_fkey" FOREIGN KEY ("subjectId") REFERENCES "Subject"("id") ON DELETE SET NULL ON UPDATE CASCADE;
