-- AlterTable
ALTER TABLE "RunRevision" ADD COLUMN     "drafts" JSONB[];
