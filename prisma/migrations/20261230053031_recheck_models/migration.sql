-- AlterEnum
ALTER TYPE "EvaluationPurpose" ADD VALUE 'recheck';

-- AlterTable
ALTER TABLE "Evaluation" ADD COLUMN     "models" TEXT;

-- AlterTable
ALTER TABLE "SkillRepository" ADD COLUMN     "fetchAfter" TIMESTAMPTZ(3),
ADD COLUMN     "overLimit" TEXT;
