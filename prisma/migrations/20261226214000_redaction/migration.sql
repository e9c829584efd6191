-- CreateEnum
CREATE TYPE "KnownNameKind" AS ENUM ('organization', 'client', 'project', 'person', 'email');

-- CreateTable
CREATE TABLE "KnownName" (
    "organizationId" UUID NOT NULL,
    "kind" "KnownNameKind" NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "KnownName_pkey" PRIMARY KEY ("organizationId","kind","name")
);

-- CreateTable
CREATE TABLE "RedactionSettings" (
    "organizationId" UUID NOT NULL,
    "settings" JSONB NOT NULL,

    CONSTRAINT "RedactionSettings_pkey" PRIMARY KEY ("organizationId")
);

-- AddForeignKey
ALTER TABLE "KnownName" ADD CONSTRAINT "KnownName_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RedactionSettings" ADD CONSTRAINT "RedactionSettings_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;
