-- CreateIndex
CREATE INDEX "AuditEvent_organizationId_action_targetType_teamId_actorId_idx" ON "AuditEvent"("organizationId", "action", "targetType", "teamId", "actorId");

-- Without this the planner takes two common filters to be common together, and reads the whole log to find that they are not.
CREATE STATISTICS audit_filters (mcv) ON "organizationId", action, "targetType", "teamId", "actorId" FROM "AuditEvent";
ALTER STATISTICS audit_filters SET STATISTICS 500;
