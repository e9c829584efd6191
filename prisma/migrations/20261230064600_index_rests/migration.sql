-- AlterTable
ALTER TABLE "RepositoryIndex" ADD COLUMN     "restsUntil" TIMESTAMPTZ(3);
