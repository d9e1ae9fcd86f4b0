import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { POOLS_KEY, poolAddress } from "../../bank/pools/pools.ts";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { size } from "../../platform/text/size.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";

const NEARLY_FULL = 0.8;

export function StorageCard() {
  const storage = useQuery({
    queryKey: [...POOLS_KEY, "storage"],
    queryFn: () => reply(api.GET("/app/api/me/storage")),
    // The first figures decide whether the list starts open, so they must not be those of an earlier visit.
    gcTime: 0,
  });
  return (
    <Card
      title={t`Storage`}
      description={t`Your quizzes count with their pictures and sounds, in the trash too. Answers never count.`}
    >
      <Loaded query={storage}>{(storage) => <Usage {...storage} />}</Loaded>
    </Card>
  );
}

function Usage({ used, quota, largest }: Schemas["Storage"]) {
  return (
    <>
      <p>
        {quota === null
          ? t`You use ${{ used: size(used) }}, and your account has no limit.`
          : t`You use ${{ used: size(used) }} of your ${{ quota: size(quota) }}.`}
      </p>
      {largest.length > 0 && (
        <Disclosure summary={t`Largest quizzes`} startsOpen={quota !== null && used > quota * NEARLY_FULL}>
          <List>
            {largest.map(({ id, name, bytes, inTrash }) => (
              <Row
                key={id}
                title={
                  <Link href={inTrash ? "/trash" : poolAddress(id)} dir="auto">
                    {name}
                  </Link>
                }
                badges={inTrash && <Badge>{t`In the trash`}</Badge>}
              >
                {size(bytes)}
              </Row>
            ))}
          </List>
        </Disclosure>
      )}
    </>
  );
}
