-- AlterTable
ALTER TABLE "Question" DROP COLUMN "topic";

-- AlterTable
ALTER TABLE "RunEntry" ADD COLUMN     "position" BIGSERIAL NOT NULL,
ALTER COLUMN "content" SET DATA TYPE TEXT;
