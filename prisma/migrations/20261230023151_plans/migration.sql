-- CreateEnum
CREATE TYPE "Plan" AS ENUM ('free', 'team', 'scale', 'enterprise');

-- CreateEnum
CREATE TYPE "CatalogueKind" AS ENUM ('skill', 'template');

-- AlterTable
ALTER TABLE "Organization" ADD COLUMN     "plan" "Plan";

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

-- CreateIndex
CREATE UNIQUE INDEX "TemplateUse_teamId_key" ON "TemplateUse"("teamId");

-- CreateIndex
CREATE UNIQUE INDEX "TemplateUse_divisionId_key" ON "TemplateUse"("divisionId");

-- CreateIndex
CREATE INDEX "TemplateUse_organizationId_idx" ON "TemplateUse"("organizationId");

-- AddForeignKey
ALTER TABLE "CatalogueEntry" ADD CONSTRAINT "CatalogueEntry_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TemplateVersion" ADD CONSTRAINT "TemplateVersion_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TemplateUse" ADD CONSTRAINT "TemplateUse_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TemplateUse" ADD CONSTRAINT "TemplateUse_divisionId_fkey" FOREIGN KEY ("divisionId") REFERENCES "Division"("id") ON DELETE CASCADE ON UPDATE CASCADE;
