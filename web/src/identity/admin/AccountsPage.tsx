import { plural, t } from "@lingui/core/macro";
import { useState } from "react";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { List } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { NewAccountDialog } from "./AccountDialogs.tsx";
import { AccountRow } from "./AccountRow.tsx";
import { AdminPage } from "./AdminPage.tsx";
import { type Account, useAccounts } from "./accounts.ts";
import { SuperPowersCard } from "./SuperPowersCard.tsx";

const ROWS_AT_ONCE = 50;

export default function AccountsPage() {
  return (
    <AdminPage>
      <AccountsCard />
      <SuperPowersCard />
    </AdminPage>
  );
}

function AccountsCard() {
  const accounts = useAccounts();
  const [isAdding, setAdding] = useState(false);
  return (
    <Card
      title={t`Accounts`}
      description={accounts.data && plural({ count: accounts.data.length }, { one: "# account", other: "# accounts" })}
      action={
        <Button variant="primary" icon="plus" onClick={() => setAdding(true)}>
          {t`Add account`}
        </Button>
      }
    >
      <Loaded query={accounts}>{(accounts) => <AccountList accounts={accounts} />}</Loaded>
      {isAdding && <NewAccountDialog onClose={() => setAdding(false)} />}
    </Card>
  );
}

function AccountList({ accounts }: { accounts: Account[] }) {
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const sought = search.trim().toLowerCase();
  const found = accounts.filter(({ name, email, lmsEmail }) =>
    `${name} ${email ?? ""} ${lmsEmail ?? ""}`.toLowerCase().includes(sought),
  );

  return (
    <>
      <TextField
        label={t`Find by name or address`}
        type="search"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      {found.length === 0 ? (
        <EmptyState icon="search" title={t`No account matches`}>
          {t`Try a part of the name or of the address.`}
        </EmptyState>
      ) : (
        <List>
          {found.slice(0, shown).map((account) => (
            <AccountRow key={account.id} account={account} />
          ))}
        </List>
      )}
      {found.length > shown && <Button onClick={() => setShown(shown + ROWS_AT_ONCE)}>{t`Show more`}</Button>}
    </>
  );
}
