/** All that a workflow knows of something that Slack told Cadre. */
export interface SlackEventRef {
  organizationId: string;
  eventId: string;
}

export function slackWorkflowId(eventId: string): string {
  return `slack/${eventId}`;
}
