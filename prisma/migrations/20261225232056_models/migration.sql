-- CreateEnum
CREATE TYPE "ModelCallStatus" AS ENUM ('sending', 'answered', 'unusable', 'failed');

-- CreateTable
CREATE TABLE "ModelConnection" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "options" JSONB NOT NULL,
    "signedAt" TIMESTAMPTZ(3),
    "signedById" UUID,
    "retention" TEXT,
    "retentionDays" INTEGER,

    CONSTRAINT "ModelConnection_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ModelAssignment" (
    "organizationId" UUID NOT NULL,
    "seatId" UUID NOT NULL,
    "slot" TEXT NOT NULL,
    "connectionId" UUID,

    CONSTRAINT "ModelAssignment_pkey" PRIMARY KEY ("seatId","slot")
);

-- CreateTable
CREATE TABLE "ModelBudget" (
    "organizationId" UUID NOT NULL,
    "limits" JSONB NOT NULL,

    CONSTRAINT "ModelBudget_pkey" PRIMARY KEY ("organizationId")
);

-- CreateTable
CREATE TABLE "ModelCall" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "employeeId" UUID NOT NULL,
    "revisionId" UUID NOT NULL,
    "step" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "activity" TEXT,
    "routeId" TEXT NOT NULL,
    "routeName" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "status" "ModelCallStatus" NOT NULL,
    "request" TEXT NOT NULL,
    "reply" TEXT,
    "failure" TEXT,
    "problem" TEXT,
    "inputTokens" INTEGER NOT NULL,
    "outputTokens" INTEGER NOT NULL,
    "cachedTokens" INTEGER NOT NULL,
    "cost" DECIMAL(20,10),
    "estimated" BOOLEAN NOT NULL,
    "day" TEXT NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "ModelCall_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ModelVault" (
    "revisionId" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "size" INTEGER NOT NULL,
    "keyVersion" INTEGER NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "ModelVault_pkey" PRIMARY KEY ("revisionId")
);

-- CreateIndex
CREATE UNIQUE INDEX "ModelConnection_organizationId_name_key" ON "ModelConnection"("organizationId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "ModelConnection_organizationId_id_key" ON "ModelConnection"("organizationId", "id");

-- CreateIndex
CREATE INDEX "ModelCall_revisionId_key_idx" ON "ModelCall"("revisionId", "key");

-- CreateIndex
CREATE INDEX "ModelCall_organizationId_day_idx" ON "ModelCall"("organizationId", "day");

-- AddForeignKey
ALTER TABLE "ModelConnection" ADD CONSTRAINT "ModelConnection_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelAssignment" ADD CONSTRAINT "ModelAssignment_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelAssignment" ADD CONSTRAINT "ModelAssignment_organizationId_connectionId_fkey" FOREIGN KEY ("organizationId", "connectionId") REFERENCES "ModelConnection"("organizationId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelBudget" ADD CONSTRAINT "ModelBudget_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelCall" ADD CONSTRAINT "ModelCall_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "RunRevision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelVault" ADD CONSTRAINT "ModelVault_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "RunRevision"("id") ON DELETE CASCADE ON UPDATE CASCADE;
