-- CreateEnum
CREATE TYPE "EvaluationPurpose" AS ENUM ('skill', 'baseline', 'change');

-- CreateEnum
CREATE TYPE "EvaluationStatus" AS ENUM ('queued', 'running', 'passed', 'failed');

-- AlterEnum
ALTER TYPE "RunKind" ADD VALUE 'rehearsal';

-- CreateTable
CREATE TABLE "Evaluation" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "purpose" "EvaluationPurpose" NOT NULL,
    "employeeId" UUID,
    "skillId" TEXT,
    "planHash" TEXT NOT NULL,
    "status" "EvaluationStatus" NOT NULL DEFAULT 'queued',
    "results" JSONB[],
    "problems" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Evaluation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PackExample" (
    "actionId" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "employeeId" UUID NOT NULL,
    "expect" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PackExample_pkey" PRIMARY KEY ("actionId")
);

-- CreateIndex
CREATE INDEX "Evaluation_employeeId_purpose_id_idx" ON "Evaluation"("employeeId", "purpose", "id");

-- CreateIndex
CREATE INDEX "Evaluation_organizationId_status_idx" ON "Evaluation"("organizationId", "status");

-- CreateIndex
CREATE INDEX "PackExample_employeeId_idx" ON "PackExample"("employeeId");

-- AddForeignKey
ALTER TABLE "Evaluation" ADD CONSTRAINT "Evaluation_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Evaluation" ADD CONSTRAINT "Evaluation_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "Employee"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PackExample" ADD CONSTRAINT "PackExample_actionId_fkey" FOREIGN KEY ("actionId") REFERENCES "Action"("id") ON DELETE CASCADE ON UPDATE CASCADE;
