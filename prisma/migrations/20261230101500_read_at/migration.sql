-- AlterTable
ALTER TABLE "RunRevision" ADD COLUMN "readAt" TIMESTAMPTZ(3);
