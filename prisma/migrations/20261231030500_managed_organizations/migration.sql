-- AlterTable
ALTER TABLE "Organization" ADD COLUMN "managed" BOOLEAN NOT NULL DEFAULT false;
