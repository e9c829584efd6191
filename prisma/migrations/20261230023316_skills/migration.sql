-- CreateEnum
CREATE TYPE "GitHost" AS ENUM ('embedded', 'github', 'gitlab', 'azure', 'gitea');

-- CreateEnum
CREATE TYPE "SkillStatus" AS ENUM ('testing', 'live', 'superseded', 'refused');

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
CREATE UNIQUE INDEX "SkillRepository_id_key" ON "SkillRepository"("id");

-- CreateIndex
CREATE UNIQUE INDEX "Skill_organizationId_key_key" ON "Skill"("organizationId", "key");

-- CreateIndex
CREATE INDEX "SkillVersion_organizationId_status_idx" ON "SkillVersion"("organizationId", "status");

-- CreateIndex
CREATE UNIQUE INDEX "SkillVersion_skillId_number_key" ON "SkillVersion"("skillId", "number");

-- AddForeignKey
ALTER TABLE "SkillRepository" ADD CONSTRAINT "SkillRepository_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Skill" ADD CONSTRAINT "Skill_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SkillVersion" ADD CONSTRAINT "SkillVersion_skillId_fkey" FOREIGN KEY ("skillId") REFERENCES "Skill"("id") ON DELETE CASCADE ON UPDATE CASCADE;
