-- CreateEnum
CREATE TYPE "SourceStatus" AS ENUM ('ok', 'dead', 'passing', 'refused');

-- CreateTable
CREATE TABLE "SourceLink" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "connectionId" UUID NOT NULL,
    "connectedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "status" "SourceStatus" NOT NULL,
    "message" TEXT NOT NULL,
    "checkedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "syncedAt" TIMESTAMPTZ(3),
    "renewingSince" TIMESTAMPTZ(3),

    CONSTRAINT "SourceLink_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SourceState" (
    "organizationId" UUID NOT NULL,
    "linkId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "data" BYTEA NOT NULL,

    CONSTRAINT "SourceState_pkey" PRIMARY KEY ("linkId","key")
);

-- CreateTable
CREATE TABLE "SourceRead" (
    "organizationId" UUID NOT NULL,
    "linkId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "date" TEXT NOT NULL,
    "snapshotId" UUID NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "SourceRead_pkey" PRIMARY KEY ("linkId","key","date")
);

-- CreateTable
CREATE TABLE "SourcePace" (
    "organizationId" UUID NOT NULL,
    "linkId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "bookedUntil" TIMESTAMPTZ(6) NOT NULL,

    CONSTRAINT "SourcePace_pkey" PRIMARY KEY ("linkId","name")
);

-- CreateIndex
CREATE UNIQUE INDEX "SourceLink_connectionId_key" ON "SourceLink"("connectionId");

-- CreateIndex
CREATE INDEX "SourceLink_organizationId_idx" ON "SourceLink"("organizationId");

-- CreateIndex
CREATE INDEX "SourceRead_snapshotId_idx" ON "SourceRead"("snapshotId");

-- AddForeignKey
ALTER TABLE "SourceLink" ADD CONSTRAINT "SourceLink_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourceState" ADD CONSTRAINT "SourceState_linkId_fkey" FOREIGN KEY ("linkId") REFERENCES "SourceLink"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourceRead" ADD CONSTRAINT "SourceRead_linkId_fkey" FOREIGN KEY ("linkId") REFERENCES "SourceLink"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourceRead" ADD CONSTRAINT "SourceRead_snapshotId_fkey" FOREIGN KEY ("snapshotId") REFERENCES "Snapshot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourcePace" ADD CONSTRAINT "SourcePace_linkId_fkey" FOREIGN KEY ("linkId") REFERENCES "SourceLink"("id") ON DELETE CASCADE ON UPDATE CASCADE;
