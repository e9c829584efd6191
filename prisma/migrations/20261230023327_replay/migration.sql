-- CreateEnum
CREATE TYPE "ReplayStatus" AS ENUM ('queued', 'running', 'completed', 'failed');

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

-- CreateIndex
CREATE INDEX "Replay_employeeId_id_idx" ON "Replay"("employeeId", "id");

-- AddForeignKey
ALTER TABLE "Replay" ADD CONSTRAINT "Replay_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "Employee"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReplayItem" ADD CONSTRAINT "ReplayItem_replayId_fkey" FOREIGN KEY ("replayId") REFERENCES "Replay"("id") ON DELETE CASCADE ON UPDATE CASCADE;
