-- CreateEnum
CREATE TYPE "LessonKind" AS ENUM ('approved', 'edited', 'sent_back', 'rejected');

-- CreateEnum
CREATE TYPE "TaskType" AS ENUM ('spec', 'story', 'test', 'review', 'release');

-- CreateEnum
CREATE TYPE "TaskStatus" AS ENUM ('backlog', 'assigned', 'in_progress', 'in_review', 'done');

-- CreateEnum
CREATE TYPE "CommentKind" AS ENUM ('comment', 'question', 'output', 'note');

-- CreateEnum
CREATE TYPE "TaskCause" AS ENUM ('assigned', 'handoff', 'mention', 'answered', 'sent_back');

-- CreateEnum
CREATE TYPE "Intake" AS ENUM ('auto', 'triage');

-- CreateEnum
CREATE TYPE "HandoffStatus" AS ENUM ('emitted', 'triage', 'stopped', 'accepted', 'declined', 'received');

-- AlterEnum
ALTER TYPE "DeliveryChannel" ADD VALUE 'board';

-- AlterEnum
ALTER TYPE "RunStatus" ADD VALUE 'cancelled';

-- DropIndex
DROP INDEX "Employee_seatId_key";

-- AlterTable
ALTER TABLE "Action" ADD COLUMN     "taskId" UUID;

-- AlterTable
ALTER TABLE "Alert" ADD COLUMN     "taskId" UUID;

-- AlterTable
ALTER TABLE "Employee" ADD COLUMN     "leftAt" TIMESTAMPTZ(3),
ADD COLUMN     "pausedAt" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "Seat" ADD COLUMN     "closedAt" TIMESTAMPTZ(3),
ADD COLUMN     "userId" UUID;

-- CreateTable
CREATE TABLE "Lesson" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "teamId" UUID NOT NULL,
    "taskId" UUID NOT NULL,
    "actionId" UUID NOT NULL,
    "kind" "LessonKind" NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "forgottenAt" TIMESTAMPTZ(3),

    CONSTRAINT "Lesson_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Echo" (
    "organizationId" UUID NOT NULL,
    "hash" TEXT NOT NULL,
    "label" TEXT NOT NULL,

    CONSTRAINT "Echo_pkey" PRIMARY KEY ("organizationId","hash")
);

-- CreateTable
CREATE TABLE "SeatDocument" (
    "seatId" UUID NOT NULL,
    "attachmentId" UUID NOT NULL,

    CONSTRAINT "SeatDocument_pkey" PRIMARY KEY ("seatId","attachmentId")
);

-- CreateTable
CREATE TABLE "Task" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "teamId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL DEFAULT '',
    "type" "TaskType" NOT NULL,
    "status" "TaskStatus" NOT NULL,
    "position" DOUBLE PRECISION NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "assigneeSeatId" UUID,
    "parentId" UUID,
    "authorId" UUID,
    "actionId" UUID,
    "rootId" UUID,
    "trail" UUID[],
    "sentBack" BOOLEAN NOT NULL DEFAULT false,
    "words" TEXT NOT NULL DEFAULT '',
    "search" tsvector,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "deletedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Comment" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "taskId" UUID NOT NULL,
    "kind" "CommentKind" NOT NULL,
    "body" TEXT NOT NULL,
    "authorId" UUID,
    "actionId" UUID,
    "askedId" UUID,
    "open" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Comment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Mention" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "taskId" UUID NOT NULL,
    "commentId" UUID,
    "userId" UUID NOT NULL,

    CONSTRAINT "Mention_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TaskRun" (
    "runId" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "taskId" UUID NOT NULL,
    "cause" "TaskCause" NOT NULL,
    "commentId" UUID,
    "redraftsId" UUID,
    "requesterId" UUID,
    "outages" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMPTZ(3),
    "settled" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "TaskRun_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "TeamLink" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "fromTeamId" UUID NOT NULL,
    "toTeamId" UUID NOT NULL,
    "carries" "TaskType" NOT NULL,
    "creates" "TaskType" NOT NULL,
    "intake" "Intake" NOT NULL,
    "assigneeSeatId" UUID,
    "perHour" INTEGER NOT NULL DEFAULT 60,

    CONSTRAINT "TeamLink_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Handoff" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "linkId" UUID,
    "sourceId" UUID NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "teamId" UUID NOT NULL,
    "creates" "TaskType" NOT NULL,
    "status" "HandoffStatus" NOT NULL DEFAULT 'emitted',
    "reason" TEXT,
    "senderId" UUID,
    "decidedById" UUID,
    "taskId" UUID,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Handoff_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Lesson_actionId_key" ON "Lesson"("actionId");

-- CreateIndex
CREATE INDEX "Lesson_teamId_id_idx" ON "Lesson"("teamId", "id");

-- CreateIndex
CREATE INDEX "SeatDocument_attachmentId_idx" ON "SeatDocument"("attachmentId");

-- CreateIndex
CREATE INDEX "Task_column_idx" ON "Task"("teamId", "status", "position", "id", "type", "assigneeSeatId", "deletedAt", "organizationId");

-- CreateIndex
CREATE INDEX "Task_teamId_id_idx" ON "Task"("teamId", "id");

-- CreateIndex
CREATE INDEX "Task_assigneeSeatId_status_idx" ON "Task"("assigneeSeatId", "status");

-- CreateIndex
CREATE INDEX "Task_parentId_idx" ON "Task"("parentId");

-- CreateIndex
CREATE INDEX "Task_actionId_idx" ON "Task"("actionId");

-- CreateIndex
CREATE INDEX "Task_search_idx" ON "Task" USING GIN ("search");

-- CreateIndex
CREATE UNIQUE INDEX "Task_organizationId_number_key" ON "Task"("organizationId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Comment_actionId_key" ON "Comment"("actionId");

-- CreateIndex
CREATE INDEX "Comment_taskId_id_idx" ON "Comment"("taskId", "id");

-- CreateIndex
CREATE INDEX "Comment_organizationId_open_idx" ON "Comment"("organizationId", "open");

-- CreateIndex
CREATE INDEX "Mention_userId_organizationId_idx" ON "Mention"("userId", "organizationId");

-- CreateIndex
CREATE INDEX "Mention_taskId_idx" ON "Mention"("taskId");

-- CreateIndex
CREATE INDEX "TaskRun_taskId_runId_idx" ON "TaskRun"("taskId", "runId");

-- CreateIndex
CREATE UNIQUE INDEX "TeamLink_fromTeamId_carries_toTeamId_key" ON "TeamLink"("fromTeamId", "carries", "toTeamId");

-- CreateIndex
CREATE UNIQUE INDEX "Handoff_taskId_key" ON "Handoff"("taskId");

-- CreateIndex
CREATE INDEX "Handoff_organizationId_status_idx" ON "Handoff"("organizationId", "status");

-- CreateIndex
CREATE INDEX "Handoff_linkId_createdAt_idx" ON "Handoff"("linkId", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Handoff_sourceId_teamId_key" ON "Handoff"("sourceId", "teamId");

-- CreateIndex
CREATE INDEX "Action_taskId_idx" ON "Action"("taskId");

-- CreateIndex
CREATE INDEX "Employee_seatId_idx" ON "Employee"("seatId");

-- CreateIndex
CREATE INDEX "Run_employeeId_id_idx" ON "Run"("employeeId", "id");

-- CreateIndex
CREATE INDEX "Seat_userId_idx" ON "Seat"("userId");

-- AddForeignKey
ALTER TABLE "Action" ADD CONSTRAINT "Action_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Lesson" ADD CONSTRAINT "Lesson_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Lesson" ADD CONSTRAINT "Lesson_actionId_fkey" FOREIGN KEY ("actionId") REFERENCES "Action"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Echo" ADD CONSTRAINT "Echo_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Seat" ADD CONSTRAINT "Seat_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SeatDocument" ADD CONSTRAINT "SeatDocument_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SeatDocument" ADD CONSTRAINT "SeatDocument_attachmentId_fkey" FOREIGN KEY ("attachmentId") REFERENCES "Attachment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_organizationId_teamId_fkey" FOREIGN KEY ("organizationId", "teamId") REFERENCES "Team"("organizationId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_assigneeSeatId_fkey" FOREIGN KEY ("assigneeSeatId") REFERENCES "Seat"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "Task"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_actionId_fkey" FOREIGN KEY ("actionId") REFERENCES "Action"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_actionId_fkey" FOREIGN KEY ("actionId") REFERENCES "Action"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Mention" ADD CONSTRAINT "Mention_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Mention" ADD CONSTRAINT "Mention_commentId_fkey" FOREIGN KEY ("commentId") REFERENCES "Comment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TaskRun" ADD CONSTRAINT "TaskRun_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TaskRun" ADD CONSTRAINT "TaskRun_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TaskRun" ADD CONSTRAINT "TaskRun_commentId_fkey" FOREIGN KEY ("commentId") REFERENCES "Comment"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TeamLink" ADD CONSTRAINT "TeamLink_organizationId_fromTeamId_fkey" FOREIGN KEY ("organizationId", "fromTeamId") REFERENCES "Team"("organizationId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TeamLink" ADD CONSTRAINT "TeamLink_organizationId_toTeamId_fkey" FOREIGN KEY ("organizationId", "toTeamId") REFERENCES "Team"("organizationId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TeamLink" ADD CONSTRAINT "TeamLink_assigneeSeatId_fkey" FOREIGN KEY ("assigneeSeatId") REFERENCES "Seat"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Handoff" ADD CONSTRAINT "Handoff_linkId_fkey" FOREIGN KEY ("linkId") REFERENCES "TeamLink"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Handoff" ADD CONSTRAINT "Handoff_organizationId_teamId_fkey" FOREIGN KEY ("organizationId", "teamId") REFERENCES "Team"("organizationId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Handoff" ADD CONSTRAINT "Handoff_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Handoff" ADD CONSTRAINT "Handoff_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE SET NULL ON UPDATE CASCADE;

CREATE TRIGGER "Task_search" BEFORE INSERT OR UPDATE OF "words" ON "Task"
  FOR EACH ROW EXECUTE FUNCTION tsvector_update_trigger("search", 'pg_catalog.simple', "words");

-- A seat has one employee at a time.
CREATE UNIQUE INDEX "Employee_seatId_present" ON "Employee" ("seatId") WHERE "leftAt" IS NULL;
