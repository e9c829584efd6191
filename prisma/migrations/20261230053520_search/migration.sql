-- AlterTable
ALTER TABLE "ModelCall" ALTER COLUMN "employeeId" DROP NOT NULL,
ALTER COLUMN "revisionId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "ModelConnection" ADD COLUMN     "embeds" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Passage" ADD COLUMN     "hash" TEXT;
UPDATE "Passage" SET "hash" = encode(sha256(convert_to("text", 'UTF8')), 'hex');
ALTER TABLE "Passage" ALTER COLUMN "hash" SET NOT NULL;

-- CreateTable
CREATE TABLE "RepositoryIndex" (
    "repositoryId" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "head" TEXT,
    "rules" INTEGER NOT NULL,
    "changed" INTEGER NOT NULL DEFAULT 0,
    "removed" INTEGER NOT NULL DEFAULT 0,
    "indexedAt" TIMESTAMPTZ(3),
    "problem" TEXT,

    CONSTRAINT "RepositoryIndex_pkey" PRIMARY KEY ("repositoryId")
);

-- CreateTable
CREATE TABLE "CodeFile" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "repositoryId" UUID NOT NULL,
    "path" TEXT NOT NULL,
    "object" TEXT NOT NULL,
    "leftOut" TEXT,
    "isTest" BOOLEAN NOT NULL,

    CONSTRAINT "CodeFile_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CodeChunk" (
    "fileId" UUID NOT NULL,
    "repositoryId" UUID NOT NULL,
    "firstLine" INTEGER NOT NULL,
    "lastLine" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "search" tsvector NOT NULL,

    CONSTRAINT "CodeChunk_pkey" PRIMARY KEY ("fileId","firstLine")
);

-- CreateTable
CREATE TABLE "SeatRepository" (
    "seatId" UUID NOT NULL,
    "repositoryId" UUID NOT NULL,

    CONSTRAINT "SeatRepository_pkey" PRIMARY KEY ("seatId","repositoryId")
);

-- CreateTable
CREATE TABLE "EmbeddingSpace" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "url" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "probe" REAL[],
    "seenAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "EmbeddingSpace_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Embedding" (
    "spaceId" UUID NOT NULL,
    "teamId" UUID NOT NULL,
    "hash" TEXT NOT NULL,
    "vector" REAL[],

    CONSTRAINT "Embedding_pkey" PRIMARY KEY ("teamId","spaceId","hash")
);

-- CreateIndex
CREATE UNIQUE INDEX "CodeFile_repositoryId_path_key" ON "CodeFile"("repositoryId", "path");

-- CreateIndex
CREATE INDEX "CodeChunk_repositoryId_hash_idx" ON "CodeChunk"("repositoryId", "hash");

-- CreateIndex
CREATE INDEX "CodeChunk_search_idx" ON "CodeChunk" USING GIN ("search");

-- CreateIndex
CREATE INDEX "SeatRepository_repositoryId_idx" ON "SeatRepository"("repositoryId");

-- CreateIndex
CREATE INDEX "EmbeddingSpace_organizationId_idx" ON "EmbeddingSpace"("organizationId");

-- CreateIndex
CREATE INDEX "Embedding_spaceId_idx" ON "Embedding"("spaceId");

-- AddForeignKey
ALTER TABLE "ModelCall" ADD CONSTRAINT "ModelCall_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RepositoryIndex" ADD CONSTRAINT "RepositoryIndex_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CodeFile" ADD CONSTRAINT "CodeFile_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CodeChunk" ADD CONSTRAINT "CodeChunk_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "CodeFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SeatRepository" ADD CONSTRAINT "SeatRepository_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SeatRepository" ADD CONSTRAINT "SeatRepository_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EmbeddingSpace" ADD CONSTRAINT "EmbeddingSpace_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Embedding" ADD CONSTRAINT "Embedding_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "EmbeddingSpace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Embedding" ADD CONSTRAINT "Embedding_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;
