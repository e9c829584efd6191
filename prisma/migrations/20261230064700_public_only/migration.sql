-- AlterTable
ALTER TABLE "Repository" ADD COLUMN     "publicOnly" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Tracker" ADD COLUMN     "publicOnly" BOOLEAN NOT NULL DEFAULT false;
