-- CreateTable
CREATE TABLE "Repository" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "teamId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "host" "GitHost" NOT NULL,
    "url" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "heardAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Repository_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Repository_organizationId_idx" ON "Repository"("organizationId");

-- CreateIndex
CREATE UNIQUE INDEX "Repository_teamId_name_key" ON "Repository"("teamId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Repository_teamId_url_key" ON "Repository"("teamId", "url");

-- AddForeignKey
ALTER TABLE "Repository" ADD CONSTRAINT "Repository_organizationId_teamId_fkey" FOREIGN KEY ("organizationId", "teamId") REFERENCES "Team"("organizationId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- CreateEnum
CREATE TYPE "TaskLinkKind" AS ENUM ('issue', 'pull_request');

-- CreateTable
CREATE TABLE "Tracker" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "teamId" UUID NOT NULL,
    "repositoryId" UUID,
    "connectionId" UUID,
    "project" TEXT,
    "issueType" TEXT,
    "place" TEXT NOT NULL,
    "checkedAt" TIMESTAMPTZ(3),
    "heardAt" TIMESTAMPTZ(3),
    "problem" TEXT,

    CONSTRAINT "Tracker_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TaskLink" (
    "organizationId" UUID NOT NULL,
    "taskId" UUID NOT NULL,
    "kind" "TaskLinkKind" NOT NULL,
    "place" TEXT NOT NULL,
    "externalId" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "openAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "closedAt" TIMESTAMPTZ(3),

    CONSTRAINT "TaskLink_pkey" PRIMARY KEY ("taskId","url")
);

-- CreateIndex
CREATE UNIQUE INDEX "Tracker_repositoryId_key" ON "Tracker"("repositoryId");

-- CreateIndex
CREATE UNIQUE INDEX "Tracker_organizationId_teamId_key" ON "Tracker"("organizationId", "teamId");

-- CreateIndex
CREATE INDEX "TaskLink_organizationId_kind_closedAt_idx" ON "TaskLink"("organizationId", "kind", "closedAt");

-- AddForeignKey
ALTER TABLE "Tracker" ADD CONSTRAINT "Tracker_organizationId_teamId_fkey" FOREIGN KEY ("organizationId", "teamId") REFERENCES "Team"("organizationId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tracker" ADD CONSTRAINT "Tracker_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tracker" ADD CONSTRAINT "Tracker_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TaskLink" ADD CONSTRAINT "TaskLink_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Tracker" ADD CONSTRAINT "Tracker_one_place" CHECK (
  ("repositoryId" IS NULL) <> ("connectionId" IS NULL) AND num_nulls("connectionId", "project", "issueType") IN (0, 3)
);
