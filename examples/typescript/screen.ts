// Screen four made-up records: npm ci && npm run build && npm start -- [URL]
import { randomUUID } from "node:crypto";
import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-node";
import { Decision } from "./gen/evisift/v1/resources_pb.js";
import { ScreeningService } from "./gen/evisift/v1/screening_pb.js";

const titles = {
  p1: "Statins and liver enzymes",
  p2: "Tai chi exercise to prevent falls: a randomised trial",
  p3: "Sleep in shift workers",
  p4: "Balance exercise and falls in older adults",
};

const key = process.env.EVISIFT_API_KEY;
const transport = createConnectTransport({
  baseUrl: process.argv[2] ?? "http://localhost:8080",
  httpVersion: "1.1",
  interceptors: [
    (next) => (request) => {
      if (key) request.header.set("authorization", `Bearer ${key}`);
      return next(request);
    },
  ],
});
const client = createClient(ScreeningService, transport);

// To retry a write, send it again with the same requestId.
const { name: session } = await client.createSession({
  session: { question: "Does exercise prevent falls?" },
  requestId: randomUUID(),
});
const records = Object.entries(titles).map(([recordId, title]) => ({ recordId, title }));
await client.addRecords({ session, records, requestId: randomUUID() });

const reviewer = "reviewer-1";
for (;;) {
  const record = (await client.nextRecords({ session, reviewer })).candidates[0]?.record;
  if (!record) break;
  console.log(record.title);
  // Your platform shows the record here, and a person decides.
  const decision = record.title.includes("falls") ? Decision.INCLUDE : Decision.EXCLUDE;
  const votes = [{ recordId: record.recordId, decision }];
  await client.submitVotes({ session, reviewer, votes, requestId: randomUUID() });
}

const { counts, strict } = await client.getProgress({ session });
console.log(`included ${counts?.included} of ${counts?.total}`);
console.log(strict?.statement);
