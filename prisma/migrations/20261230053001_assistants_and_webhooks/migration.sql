-- CreateEnum
CREATE TYPE "AssistantAccess" AS ENUM ('off', 'masked', 'names');

-- AlterEnum
ALTER TYPE "DeliveryChannel" ADD VALUE 'webhook';

-- AlterTable
ALTER TABLE "ApiToken" ADD COLUMN     "forAssistant" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Breaker" DROP CONSTRAINT "Breaker_pkey",
ADD COLUMN     "endpoint" TEXT NOT NULL DEFAULT '',
ADD CONSTRAINT "Breaker_pkey" PRIMARY KEY ("organizationId", "channel", "endpoint");

-- AlterTable
ALTER TABLE "Delivery" ADD COLUMN     "event" JSONB,
ADD COLUMN     "webhookId" UUID;

-- AlterTable
ALTER TABLE "Organization" ADD COLUMN     "assistants" "AssistantAccess" NOT NULL DEFAULT 'masked';

-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "requestHash" TEXT,
ADD COLUMN     "requestKey" TEXT;

-- CreateTable
CREATE TABLE "Webhook" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "events" TEXT[],
    "allowPrivate" BOOLEAN NOT NULL DEFAULT false,
    "dropsRepeats" BOOLEAN NOT NULL DEFAULT false,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "overlapEndsAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "removedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Webhook_organizationId_idx" ON "Webhook"("organizationId");

-- CreateIndex
CREATE INDEX "Delivery_webhookId_id_idx" ON "Delivery"("webhookId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Task_organizationId_authorId_requestKey_key" ON "Task"("organizationId", "authorId", "requestKey");

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Webhook" ADD CONSTRAINT "Webhook_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;
