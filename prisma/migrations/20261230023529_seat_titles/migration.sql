-- AlterTable
ALTER TABLE "Seat" ADD COLUMN     "title" TEXT;
