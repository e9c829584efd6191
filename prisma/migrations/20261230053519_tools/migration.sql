-- CreateEnum
CREATE TYPE "Risk" AS ENUM ('read', 'draft', 'publish', 'destructive');

-- AlterEnum
ALTER TYPE "DeliveryChannel" ADD VALUE 'tool';

-- AlterTable
ALTER TABLE "Action" ADD COLUMN     "toolId" UUID;

-- AlterTable
ALTER TABLE "Delivery" ADD COLUMN     "result" TEXT;

-- AlterTable
ALTER TABLE "TaskRun" ADD COLUMN     "chain" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "ToolServer" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "ref" TEXT,
    "teamId" UUID,
    "address" JSONB,
    "checkedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "problem" TEXT,

    CONSTRAINT "ToolServer_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Tool" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "serverId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "spec" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "changed" TEXT,
    "gone" BOOLEAN NOT NULL DEFAULT false,
    "risk" "Risk",
    "openWorld" BOOLEAN NOT NULL DEFAULT true,

    CONSTRAINT "Tool_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SeatTool" (
    "organizationId" UUID NOT NULL,
    "seatId" UUID NOT NULL,
    "toolId" UUID NOT NULL,

    CONSTRAINT "SeatTool_pkey" PRIMARY KEY ("seatId","toolId")
);

-- CreateIndex
CREATE UNIQUE INDEX "ToolServer_organizationId_kind_ref_key" ON "ToolServer"("organizationId", "kind", "ref");

-- CreateIndex
CREATE UNIQUE INDEX "Tool_serverId_name_key" ON "Tool"("serverId", "name");

-- CreateIndex
CREATE INDEX "SeatTool_toolId_idx" ON "SeatTool"("toolId");

-- CreateIndex
CREATE INDEX "Action_toolId_idx" ON "Action"("toolId");

-- AddForeignKey
ALTER TABLE "Action" ADD CONSTRAINT "Action_toolId_fkey" FOREIGN KEY ("toolId") REFERENCES "Tool"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ToolServer" ADD CONSTRAINT "ToolServer_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tool" ADD CONSTRAINT "Tool_serverId_fkey" FOREIGN KEY ("serverId") REFERENCES "ToolServer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SeatTool" ADD CONSTRAINT "SeatTool_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SeatTool" ADD CONSTRAINT "SeatTool_toolId_fkey" FOREIGN KEY ("toolId") REFERENCES "Tool"("id") ON DELETE CASCADE ON UPDATE CASCADE;
