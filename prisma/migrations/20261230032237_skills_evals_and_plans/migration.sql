-- CreateEnum
CREATE TYPE "EvaluationPurpose" AS ENUM ('skill', 'baseline', 'change');

-- CreateEnum
CREATE TYPE "EvaluationStatus" AS ENUM ('queued', 'running', 'passed', 'failed');

-- CreateEnum
CREATE TYPE "Plan" AS ENUM ('free', 'team', 'scale', 'enterprise');

-- CreateEnum
CREATE TYPE "CatalogueKind" AS ENUM ('skill', 'template');

-- CreateEnum
CREATE TYPE "ReplayStatus" AS ENUM ('queued', 'running', 'completed', 'failed');

-- CreateEnum
CREATE TYPE "GitHost" AS ENUM ('embedded', 'github', 'gitlab', 'azure', 'gitea');

-- CreateEnum
CREATE TYPE "SkillStatus" AS ENUM ('testing', 'live', 'superseded', 'refused');

-- AlterEnum
ALTER TYPE "RunKind" ADD VALUE 'rehearsal';

-- AlterTable
ALTER TABLE "Organization" ADD COLUMN     "plan" "Plan";

-- AlterTable
ALTER TABLE "Seat" ADD COLUMN     "title" TEXT;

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

-- CreateTable
CREATE TABLE "CatalogueEntry" (
    "kind" "CatalogueKind" NOT NULL,
    "key" TEXT NOT NULL,
    "listed" BOOLEAN NOT NULL DEFAULT true,
    "minPlan" "Plan",
    "sourceId" UUID,
    "files" JSONB,

    CONSTRAINT "CatalogueEntry_pkey" PRIMARY KEY ("kind","key")
);

-- CreateTable
CREATE TABLE "TemplateVersion" (
    "organizationId" UUID NOT NULL,
    "templateId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "definition" JSONB NOT NULL,
    "retiredAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "TemplateVersion_pkey" PRIMARY KEY ("organizationId","templateId","number")
);

-- CreateTable
CREATE TABLE "TemplateUse" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "teamId" UUID,
    "divisionId" UUID,
    "templateId" TEXT NOT NULL,
    "template" JSONB NOT NULL,
    "parts" JSONB NOT NULL,

    CONSTRAINT "TemplateUse_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Replay" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "employeeId" UUID NOT NULL,
    "status" "ReplayStatus" NOT NULL DEFAULT 'queued',
    "sides" TEXT NOT NULL,
    "withModel" BOOLEAN NOT NULL,
    "carried" TEXT,
    "problem" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Replay_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ReplayItem" (
    "organizationId" UUID NOT NULL,
    "replayId" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "revisionId" UUID NOT NULL,
    "result" TEXT,
    "input" TEXT,

    CONSTRAINT "ReplayItem_pkey" PRIMARY KEY ("replayId","position")
);

-- CreateTable
CREATE TABLE "SkillRepository" (
    "organizationId" UUID NOT NULL,
    "id" UUID NOT NULL,
    "host" "GitHost" NOT NULL,
    "url" TEXT,
    "branch" TEXT NOT NULL DEFAULT 'main',
    "folder" TEXT NOT NULL DEFAULT '',
    "head" TEXT,
    "checkedAt" TIMESTAMPTZ(3),
    "heardAt" TIMESTAMPTZ(3),
    "problem" TEXT,
    "skipped" TEXT[],

    CONSTRAINT "SkillRepository_pkey" PRIMARY KEY ("organizationId")
);

-- CreateTable
CREATE TABLE "Skill" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "removedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Skill_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SkillVersion" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "skillId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "commit" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "files" JSONB NOT NULL,
    "version" TEXT,
    "author" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "status" "SkillStatus" NOT NULL,
    "problems" TEXT[],
    "warnings" TEXT[],
    "evaluationId" UUID,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "liveAt" TIMESTAMPTZ(3),

    CONSTRAINT "SkillVersion_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Evaluation_employeeId_purpose_id_idx" ON "Evaluation"("employeeId", "purpose", "id");

-- CreateIndex
CREATE INDEX "Evaluation_organizationId_status_idx" ON "Evaluation"("organizationId", "status");

-- CreateIndex
CREATE INDEX "PackExample_employeeId_idx" ON "PackExample"("employeeId");

-- CreateIndex
CREATE UNIQUE INDEX "TemplateUse_teamId_key" ON "TemplateUse"("teamId");

-- CreateIndex
CREATE UNIQUE INDEX "TemplateUse_divisionId_key" ON "TemplateUse"("divisionId");

-- CreateIndex
CREATE INDEX "TemplateUse_organizationId_idx" ON "TemplateUse"("organizationId");

-- CreateIndex
CREATE INDEX "Replay_employeeId_id_idx" ON "Replay"("employeeId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "SkillRepository_id_key" ON "SkillRepository"("id");

-- CreateIndex
CREATE UNIQUE INDEX "Skill_organizationId_key_key" ON "Skill"("organizationId", "key");

-- CreateIndex
CREATE INDEX "SkillVersion_organizationId_status_idx" ON "SkillVersion"("organizationId", "status");

-- CreateIndex
CREATE UNIQUE INDEX "SkillVersion_skillId_number_key" ON "SkillVersion"("skillId", "number");

-- AddForeignKey
ALTER TABLE "Evaluation" ADD CONSTRAINT "Evaluation_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Evaluation" ADD CONSTRAINT "Evaluation_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "Employee"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PackExample" ADD CONSTRAINT "PackExample_actionId_fkey" FOREIGN KEY ("actionId") REFERENCES "Action"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CatalogueEntry" ADD CONSTRAINT "CatalogueEntry_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TemplateVersion" ADD CONSTRAINT "TemplateVersion_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TemplateUse" ADD CONSTRAINT "TemplateUse_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TemplateUse" ADD CONSTRAINT "TemplateUse_divisionId_fkey" FOREIGN KEY ("divisionId") REFERENCES "Division"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Replay" ADD CONSTRAINT "Replay_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "Employee"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReplayItem" ADD CONSTRAINT "ReplayItem_replayId_fkey" FOREIGN KEY ("replayId") REFERENCES "Replay"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SkillRepository" ADD CONSTRAINT "SkillRepository_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Skill" ADD CONSTRAINT "Skill_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SkillVersion" ADD CONSTRAINT "SkillVersion_skillId_fkey" FOREIGN KEY ("skillId") REFERENCES "Skill"("id") ON DELETE CASCADE ON UPDATE CASCADE;
