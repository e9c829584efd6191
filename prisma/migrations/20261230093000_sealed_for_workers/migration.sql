-- AlterTable
ALTER TABLE "Credential" ADD COLUMN     "forWorkers" TEXT;

-- AlterTable
ALTER TABLE "Webhook" ADD COLUMN     "addressVersion" INTEGER NOT NULL DEFAULT 0;
