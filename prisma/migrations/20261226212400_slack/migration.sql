-- CreateEnum
CREATE TYPE "SlackEventKind" AS ENUM ('question', 'aside', 'link', 'click');

-- AlterTable
ALTER TABLE "Breach" ADD COLUMN     "snoozedById" UUID;

-- CreateTable
CREATE TABLE "SlackEvent" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "kind" "SlackEventKind" NOT NULL,
    "workspace" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "ts" TEXT NOT NULL,
    "thread" TEXT NOT NULL,
    "member" TEXT NOT NULL,
    "direct" BOOLEAN NOT NULL,
    "shared" BOOLEAN NOT NULL DEFAULT false,
    "text" TEXT,
    "button" TEXT,
    "target" TEXT,
    "employeeId" UUID,
    "conversationKey" TEXT,
    "recipient" TEXT,
    "revisionId" UUID,
    "notice" TEXT,
    "settledAt" TIMESTAMPTZ(3),
    "dueAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "SlackEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SlackLink" (
    "organizationId" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "member" TEXT,
    "memberName" TEXT,
    "linkedAt" TIMESTAMPTZ(3),
    "codeHash" TEXT,
    "codeExpiresAt" TIMESTAMPTZ(3),

    CONSTRAINT "SlackLink_pkey" PRIMARY KEY ("organizationId","userId")
);

-- CreateTable
CREATE TABLE "SlackChannel" (
    "organizationId" UUID NOT NULL,
    "channel" TEXT NOT NULL,
    "name" TEXT,
    "employeeId" UUID,

    CONSTRAINT "SlackChannel_pkey" PRIMARY KEY ("organizationId","channel")
);

-- CreateIndex
CREATE INDEX "SlackEvent_organizationId_channel_thread_ts_idx" ON "SlackEvent"("organizationId", "channel", "thread", "ts");

-- CreateIndex
CREATE INDEX "SlackEvent_organizationId_member_createdAt_idx" ON "SlackEvent"("organizationId", "member", "createdAt");

-- CreateIndex
CREATE INDEX "SlackEvent_revisionId_idx" ON "SlackEvent"("revisionId");

-- CreateIndex
CREATE INDEX "SlackEvent_dueAt_idx" ON "SlackEvent"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "SlackEvent_organizationId_key_key" ON "SlackEvent"("organizationId", "key");

-- CreateIndex
CREATE UNIQUE INDEX "SlackLink_codeHash_key" ON "SlackLink"("codeHash");

-- CreateIndex
CREATE UNIQUE INDEX "SlackLink_organizationId_member_key" ON "SlackLink"("organizationId", "member");

-- AddForeignKey
ALTER TABLE "SlackEvent" ADD CONSTRAINT "SlackEvent_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SlackLink" ADD CONSTRAINT "SlackLink_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SlackLink" ADD CONSTRAINT "SlackLink_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SlackChannel" ADD CONSTRAINT "SlackChannel_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;
