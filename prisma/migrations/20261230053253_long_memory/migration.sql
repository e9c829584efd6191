-- CreateEnum
CREATE TYPE "EntityKind" AS ENUM ('feature', 'component', 'repository', 'client', 'project', 'person', 'decision');

-- CreateEnum
CREATE TYPE "StatementOrigin" AS ENUM ('person', 'comment', 'task', 'work');

-- AlterTable
ALTER TABLE "Lesson" ADD COLUMN     "correctedById" UUID,
ADD COLUMN     "note" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "output" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN     "words" TEXT NOT NULL DEFAULT '';

-- CreateTable
CREATE TABLE "Entity" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "teamId" UUID NOT NULL,
    "kind" "EntityKind" NOT NULL,
    "name" TEXT NOT NULL,
    "aliases" TEXT[],
    "keys" TEXT[],
    "cues" TEXT[],
    "words" TEXT NOT NULL,
    "taskId" UUID,
    "confirmed" BOOLEAN NOT NULL DEFAULT false,
    "authorId" UUID,
    "version" INTEGER NOT NULL DEFAULT 1,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "forgottenAt" TIMESTAMPTZ(3),

    CONSTRAINT "Entity_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Statement" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "teamId" UUID NOT NULL,
    "subjectId" UUID,
    "relation" TEXT NOT NULL,
    "objectId" UUID,
    "entityIds" UUID[],
    "text" TEXT NOT NULL,
    "words" TEXT NOT NULL,
    "key" TEXT,
    "origin" "StatementOrigin" NOT NULL,
    "taskId" UUID,
    "actionId" UUID,
    "authorId" UUID,
    "correctedById" UUID,
    "version" INTEGER NOT NULL DEFAULT 1,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "supersededAt" TIMESTAMPTZ(3),
    "forgottenAt" TIMESTAMPTZ(3),

    CONSTRAINT "Statement_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Entity_teamId_id_idx" ON "Entity"("teamId", "id");

-- CreateIndex
CREATE INDEX "Entity_taskId_idx" ON "Entity"("taskId");

-- CreateIndex
CREATE INDEX "Entity_keys_idx" ON "Entity" USING GIN ("keys");

-- CreateIndex
CREATE INDEX "Entity_cues_idx" ON "Entity" USING GIN ("cues");

-- CreateIndex
CREATE INDEX "Statement_subjectId_idx" ON "Statement"("subjectId");

-- CreateIndex
CREATE INDEX "Statement_objectId_idx" ON "Statement"("objectId");

-- CreateIndex
CREATE INDEX "Statement_taskId_idx" ON "Statement"("taskId");

-- CreateIndex
CREATE INDEX "Statement_actionId_idx" ON "Statement"("actionId");

-- CreateIndex
CREATE INDEX "Statement_entityIds_idx" ON "Statement" USING GIN ("entityIds");

-- CreateIndex
CREATE UNIQUE INDEX "Statement_teamId_key_key" ON "Statement"("teamId", "key");

-- CreateIndex
CREATE INDEX "Lesson_taskId_idx" ON "Lesson"("taskId");

-- AddForeignKey
ALTER TABLE "Entity" ADD CONSTRAINT "Entity_organizationId_teamId_fkey" FOREIGN KEY ("organizationId", "teamId") REFERENCES "Team"("organizationId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Entity" ADD CONSTRAINT "Entity_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Statement" ADD CONSTRAINT "Statement_organizationId_teamId_fkey" FOREIGN KEY ("organizationId", "teamId") REFERENCES "Team"("organizationId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Statement" ADD CONSTRAINT "Statement_subjectId_fkey" FOREIGN KEY ("subjectId") REFERENCES "Entity"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Statement" ADD CONSTRAINT "Statement_objectId_fkey" FOREIGN KEY ("objectId") REFERENCES "Entity"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Statement" ADD CONSTRAINT "Statement_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Statement" ADD CONSTRAINT "Statement_actionId_fkey" FOREIGN KEY ("actionId") REFERENCES "Action"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- Earlier decisions become examples too.
UPDATE "Lesson" lesson SET
  "note" = CASE WHEN strpos(lesson."text", E'\nNote: ' || action."note") > 0 THEN action."note" ELSE '' END,
  "output" = CASE WHEN action."type" IN ('spec', 'test_plan', 'write_up')
    THEN coalesce(action."edit" ->> 'body', action."draft" ->> 'body', '') ELSE '' END
FROM "Action" action WHERE action."id" = lesson."actionId";

UPDATE "Lesson" SET "words" = ' ' || lower(regexp_replace("text" || ' ' || "output", '[[:space:][:punct:]“”]+', ' ', 'g'));

UPDATE "Lesson" SET "forgottenAt" = coalesce("forgottenAt", now()), "text" = '', "note" = '', "output" = '', "words" = ''
WHERE "forgottenAt" IS NOT NULL OR "taskId" IN (SELECT "id" FROM "Task" WHERE "deletedAt" IS NOT NULL);
