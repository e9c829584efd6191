-- CreateEnum
CREATE TYPE "RecipientAudience" AS ENUM ('ceo', 'ops', 'lead');

-- CreateEnum
CREATE TYPE "RecipientChannel" AS ENUM ('slack', 'email');

-- CreateTable
CREATE TABLE "Credential" (
    "organizationId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "keyVersion" INTEGER NOT NULL,
    "sealed" BYTEA NOT NULL,
    "savedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Credential_pkey" PRIMARY KEY ("organizationId","name")
);

-- CreateTable
CREATE TABLE "Recipient" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "audience" "RecipientAudience" NOT NULL,
    "channel" "RecipientChannel" NOT NULL,
    "address" TEXT NOT NULL,
    "category" TEXT NOT NULL,

    CONSTRAINT "Recipient_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "BillingContact" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "client" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "confirmedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "BillingContact_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Recipient_organizationId_audience_channel_address_category_key" ON "Recipient"("organizationId", "audience", "channel", "address", "category");

-- CreateIndex
CREATE INDEX "BillingContact_organizationId_idx" ON "BillingContact"("organizationId");

-- AddForeignKey
ALTER TABLE "Credential" ADD CONSTRAINT "Credential_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Recipient" ADD CONSTRAINT "Recipient_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BillingContact" ADD CONSTRAINT "BillingContact_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;
