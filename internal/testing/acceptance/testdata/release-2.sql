SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE DOMAIN public.id AS text COLLATE pg_catalog."C";
CREATE TYPE public.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);
CREATE FUNCTION public.compare_again() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    NEW.compared_at = NULL;
    RETURN NEW;
END $$;
CREATE FUNCTION public.delete_changes() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM product_states WHERE scraper_id = OLD.id;
    DELETE FROM price_points WHERE scraper_id = OLD.id;
    DELETE FROM changes WHERE scraper_id = OLD.id;
    RETURN OLD;
END $$;
CREATE FUNCTION public.delete_links() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM links WHERE list_id = OLD.id;
    DELETE FROM removed_links WHERE list_id = OLD.id;
    DELETE FROM link_progress WHERE list_id = OLD.id;
    RETURN OLD;
END $$;
CREATE FUNCTION public.delete_run_data() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM run_rows WHERE run_id = OLD.id;
    IF TG_OP = 'DELETE' THEN
        DELETE FROM run_pages WHERE run_id = OLD.id;
    END IF;
    RETURN OLD;
END $$;
CREATE FUNCTION public.delete_unwanted_links() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM unwanted_links WHERE list_id = OLD.id;
    RETURN OLD;
END $$;
CREATE FUNCTION public.keep_wallet_entries() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_OP = 'DELETE' AND NOT EXISTS (SELECT FROM wallets WHERE account_id = OLD.account_id) THEN
        RETURN OLD;
    END IF;
    RAISE EXCEPTION 'wallet entries are append-only';
END $$;
CREATE FUNCTION public.note_shop() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO visited_shops SELECT NEW.account_id, NEW.shop
    WHERE NOT EXISTS (SELECT FROM visited_shops WHERE account_id = NEW.account_id AND shop = NEW.shop);
    RETURN NULL;
END $$;
CREATE FUNCTION public.place_run() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended('run places ' || NEW.account_id, 0));
    UPDATE runs SET place = 1 + coalesce((
        SELECT place FROM runs WHERE account_id = NEW.account_id AND place IS NOT NULL ORDER BY place DESC LIMIT 1), 0)
    WHERE id = NEW.id;
    RETURN NULL;
END $$;
CREATE FUNCTION public.river_job_state_in_bitmask(bitmask bit, state public.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;
CREATE FUNCTION public.sum_spending() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    added bigint = NEW.spent - coalesce(OLD.spent, 0);
BEGIN
    INSERT INTO wallet_day_totals VALUES (NEW.account_id, NEW.day, added)
    ON CONFLICT (account_id, day) DO UPDATE SET spent = wallet_day_totals.spent + added;
    INSERT INTO wallet_recent SELECT account_id, NEW.scraper_id, added FROM wallets WHERE account_id = NEW.account_id AND recent_from <= NEW.day
    ON CONFLICT (account_id, scraper_id) DO UPDATE SET spent = wallet_recent.spent + added;
    RETURN NULL;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    id public.id NOT NULL,
    plan text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    suspended boolean DEFAULT false NOT NULL,
    time_zone text DEFAULT ''::text NOT NULL,
    CONSTRAINT accounts_plan_check CHECK ((plan = ANY (ARRAY['free'::text, 'subscription'::text])))
);
CREATE TABLE public.alert_settings (
    scraper_id public.id NOT NULL,
    webhook_url text DEFAULT ''::text NOT NULL,
    webhook_secret text DEFAULT ''::text NOT NULL,
    threshold numeric DEFAULT 0 NOT NULL,
    mail boolean DEFAULT false NOT NULL,
    tried_at timestamp with time zone,
    failure text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.api_keys (
    id public.id NOT NULL,
    account_id public.id NOT NULL,
    name text NOT NULL,
    access text NOT NULL,
    hash bytea NOT NULL,
    hint text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    last_used_at timestamp with time zone,
    CONSTRAINT api_keys_access_check CHECK ((access = ANY (ARRAY['read'::text, 'full'::text])))
);
CREATE TABLE public.audit_events (
    id bigint NOT NULL,
    account_id public.id NOT NULL,
    actor_email text NOT NULL,
    by_staff boolean NOT NULL,
    action text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
ALTER TABLE public.audit_events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.changes (
    scraper_id public.id NOT NULL,
    run_id public.id NOT NULL,
    number bigint NOT NULL,
    kind text NOT NULL,
    url text NOT NULL,
    name text NOT NULL,
    old_price numeric,
    price numeric,
    currency text NOT NULL,
    percent numeric
);
ALTER TABLE public.changes ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.changes_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.crawl_pages (
    crawl_id public.id NOT NULL,
    key bytea NOT NULL,
    "position" integer NOT NULL,
    url text NOT NULL,
    depth integer NOT NULL,
    tries integer NOT NULL,
    pending boolean NOT NULL,
    number integer,
    document bytea
);
CREATE TABLE public.crawls (
    id public.id NOT NULL,
    account_id public.id,
    shop text NOT NULL,
    plan jsonb NOT NULL,
    status text NOT NULL,
    problem text NOT NULL,
    known integer NOT NULL,
    pending integer NOT NULL,
    completed integer NOT NULL,
    failed integer NOT NULL,
    refusals integer NOT NULL,
    batch integer NOT NULL,
    worker public.id NOT NULL,
    touched_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    claims integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.entry_blocks (
    set_id public.id NOT NULL,
    "position" integer NOT NULL,
    format smallint NOT NULL,
    count integer NOT NULL,
    source text NOT NULL,
    addresses bytea NOT NULL,
    images bytea NOT NULL,
    titles bytea NOT NULL,
    facts bytea NOT NULL
);
ALTER TABLE ONLY public.entry_blocks ALTER COLUMN addresses SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.entry_blocks ALTER COLUMN images SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.entry_blocks ALTER COLUMN titles SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.entry_blocks ALTER COLUMN facts SET STORAGE EXTERNAL;
CREATE TABLE public.entry_sets (
    id public.id NOT NULL,
    account_id public.id NOT NULL,
    shop text NOT NULL,
    sitemap_url text NOT NULL,
    expires_at timestamp with time zone
);
CREATE TABLE public.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.groups (
    id public.id NOT NULL,
    account_id public.id NOT NULL,
    name text NOT NULL,
    is_default boolean NOT NULL
);
CREATE TABLE public.harvest_files (
    harvest_id public.id NOT NULL,
    "position" integer NOT NULL,
    url text NOT NULL,
    level integer NOT NULL,
    kind text NOT NULL,
    status integer NOT NULL,
    redirects jsonb NOT NULL,
    bytes bigint NOT NULL,
    duration bigint NOT NULL,
    entries bigint NOT NULL,
    duplicates bigint NOT NULL,
    skipped bigint NOT NULL,
    partial boolean NOT NULL,
    failed boolean NOT NULL,
    warnings jsonb NOT NULL,
    failure text NOT NULL,
    charge bigint NOT NULL
);
CREATE TABLE public.harvests (
    id public.id NOT NULL,
    account_id public.id NOT NULL,
    scraper_id public.id NOT NULL,
    correlation_id text NOT NULL,
    shop text NOT NULL,
    url text NOT NULL,
    sitemap_url text NOT NULL,
    max_urls bigint NOT NULL,
    max_files bigint NOT NULL,
    hold_id public.id NOT NULL,
    page_price bigint NOT NULL,
    claimed boolean NOT NULL,
    stop_requested boolean NOT NULL,
    outcome text NOT NULL,
    named_unreadable boolean NOT NULL,
    kept_old boolean NOT NULL,
    limits jsonb NOT NULL,
    addresses bigint NOT NULL,
    skipped bigint NOT NULL,
    files_fetched bigint NOT NULL,
    files_failed bigint NOT NULL,
    files_partial bigint NOT NULL,
    cost bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone
);
CREATE TABLE public.idempotency_keys (
    account_id public.id NOT NULL,
    key text NOT NULL,
    request text NOT NULL,
    harvest_id public.id NOT NULL,
    answer jsonb,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.invitations (
    id public.id NOT NULL,
    account_id public.id NOT NULL,
    invited_by public.id NOT NULL,
    email text NOT NULL,
    role text NOT NULL,
    hash bytea NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT invitations_role_check CHECK ((role = ANY (ARRAY['member'::text, 'admin'::text])))
);
CREATE TABLE public.link_imports (
    list_id public.id NOT NULL,
    id public.id NOT NULL,
    links bytea NOT NULL,
    created_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.link_imports ALTER COLUMN links SET STORAGE EXTERNAL;
CREATE TABLE public.link_lists (
    id public.id NOT NULL,
    scraper_id public.id NOT NULL,
    link_count bigint NOT NULL,
    last_position bigint NOT NULL,
    undo_at timestamp with time zone,
    undo_count bigint NOT NULL,
    undo_after bigint NOT NULL,
    undo_through bigint NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    CONSTRAINT link_lists_link_count_check CHECK ((link_count >= 0))
);
CREATE UNLOGGED TABLE public.link_progress (
    list_id public.id NOT NULL,
    added bigint NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE public.links (
    list_id public.id NOT NULL,
    "position" bigint NOT NULL,
    key bytea NOT NULL,
    url text NOT NULL,
    title text NOT NULL,
    state text NOT NULL,
    last_seen timestamp with time zone NOT NULL,
    by_hand boolean DEFAULT true NOT NULL,
    modified bigint DEFAULT 0 NOT NULL,
    read_modified bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.notes (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.page_checks (
    set_id public.id NOT NULL,
    url text NOT NULL,
    product boolean NOT NULL
);
CREATE TABLE public.payment_reversals (
    payment_id text NOT NULL,
    id text NOT NULL,
    kind text NOT NULL,
    stage integer NOT NULL,
    amount bigint NOT NULL,
    CONSTRAINT payment_reversals_kind_check CHECK ((kind = ANY (ARRAY['refund'::text, 'refund-total'::text, 'dispute'::text])))
);
CREATE TABLE public.price_points (
    scraper_id public.id NOT NULL,
    key bytea NOT NULL,
    number bigint NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    price numeric,
    currency text NOT NULL,
    in_stock boolean,
    gone boolean NOT NULL
);
ALTER TABLE public.price_points ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.price_points_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.product_states (
    scraper_id public.id NOT NULL,
    key bytea NOT NULL,
    presence text NOT NULL,
    url text NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    price numeric,
    currency text DEFAULT ''::text NOT NULL,
    in_stock boolean,
    CONSTRAINT product_states_presence_check CHECK ((presence = ANY (ARRAY['UNREAD'::text, 'LISTED'::text, 'GONE'::text])))
);
CREATE TABLE public.quota_slots (
    id public.id NOT NULL,
    caller text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.quotas (
    caller text NOT NULL,
    used integer NOT NULL,
    resets_at timestamp with time zone NOT NULL
);
CREATE TABLE public.removed_links (
    list_id public.id NOT NULL,
    "position" bigint NOT NULL,
    key bytea NOT NULL,
    url text NOT NULL,
    title text NOT NULL,
    state text NOT NULL,
    last_seen timestamp with time zone NOT NULL,
    by_hand boolean DEFAULT true NOT NULL,
    modified bigint DEFAULT 0 NOT NULL,
    read_modified bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.request_errors (
    correlation_id text NOT NULL,
    account_id public.id,
    route text NOT NULL,
    code text NOT NULL,
    message text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.river_job (
    id bigint NOT NULL,
    state public.river_job_state DEFAULT 'available'::public.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);
CREATE SEQUENCE public.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_job_id_seq OWNED BY public.river_job.id;
CREATE UNLOGGED TABLE public.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);
CREATE TABLE public.river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);
CREATE TABLE public.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);
CREATE SEQUENCE public.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_notification_id_seq OWNED BY public.river_notification.id;
CREATE TABLE public.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.run_pages (
    run_id public.id NOT NULL,
    "position" bigint NOT NULL,
    url text NOT NULL,
    step integer DEFAULT 1 NOT NULL,
    tries integer DEFAULT 0 NOT NULL,
    code text DEFAULT 'PENDING'::text NOT NULL,
    message text DEFAULT ''::text NOT NULL,
    charged boolean DEFAULT false NOT NULL
);
CREATE TABLE public.run_rows (
    run_id public.id NOT NULL,
    "position" bigint NOT NULL,
    item integer NOT NULL,
    key bytea NOT NULL,
    url text NOT NULL,
    name text NOT NULL,
    price numeric,
    old_price numeric,
    high_price numeric,
    currency text NOT NULL,
    availability text NOT NULL,
    brand text NOT NULL,
    sku text NOT NULL,
    gtin text NOT NULL,
    image text NOT NULL,
    extra jsonb NOT NULL,
    sources jsonb NOT NULL,
    read_at timestamp with time zone NOT NULL
);
CREATE TABLE public.runs (
    id public.id NOT NULL,
    number bigint NOT NULL,
    account_id public.id NOT NULL,
    scraper_id public.id,
    group_id public.id NOT NULL,
    correlation_id text NOT NULL,
    shop text NOT NULL,
    type text NOT NULL,
    mapping jsonb NOT NULL,
    max_pages integer NOT NULL,
    trial boolean NOT NULL,
    state text NOT NULL,
    stop_reason text NOT NULL,
    total bigint NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    pages_charged bigint NOT NULL,
    items bigint NOT NULL,
    cost bigint NOT NULL,
    batch bigint NOT NULL,
    hold_id public.id NOT NULL,
    cursor bigint NOT NULL,
    last_position bigint NOT NULL,
    refusals integer NOT NULL,
    touched_at timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    spending_cap bigint DEFAULT 0 NOT NULL,
    unchanged bigint DEFAULT 0 NOT NULL,
    saved bigint DEFAULT 0 NOT NULL,
    claims integer DEFAULT 0 NOT NULL,
    pruned boolean DEFAULT false NOT NULL,
    compared_at timestamp with time zone,
    baseline boolean DEFAULT false NOT NULL,
    place bigint
);
ALTER TABLE public.runs ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.runs_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.sample_pages (
    scraper_id public.id NOT NULL,
    url text NOT NULL,
    content_type text NOT NULL,
    body bytea NOT NULL,
    read_at timestamp with time zone NOT NULL
);
CREATE TABLE public.scrapers (
    id public.id NOT NULL,
    account_id public.id NOT NULL,
    group_id public.id NOT NULL,
    name text NOT NULL,
    description text NOT NULL,
    type text NOT NULL,
    mapping jsonb NOT NULL,
    disabled boolean NOT NULL,
    url text NOT NULL,
    sitemap_url text NOT NULL,
    start_type text NOT NULL,
    last_run_at timestamp with time zone,
    last_run_state text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    max_pages integer DEFAULT 50 NOT NULL,
    schedule jsonb DEFAULT '{}'::jsonb NOT NULL,
    next_run_at timestamp with time zone,
    spending_cap bigint DEFAULT 0 NOT NULL,
    keep_runs integer DEFAULT 0 NOT NULL,
    sync jsonb DEFAULT '{}'::jsonb NOT NULL,
    schedule_note text DEFAULT ''::text NOT NULL,
    search_text text GENERATED ALWAYS AS (lower(((name || ' '::text) || url))) STORED,
    url_shop text GENERATED ALWAYS AS ("substring"(url, '^https?://(?:www\.)?([^/?#]+)'::text)) STORED
);
CREATE TABLE public.sessions (
    hash bytea NOT NULL,
    user_id public.id NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.setup_links (
    hash bytea NOT NULL,
    user_id public.id,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.shop_rests (
    shop text NOT NULL,
    until timestamp with time zone NOT NULL
);
CREATE TABLE public.shop_turns (
    shop text NOT NULL,
    holder public.id NOT NULL,
    ticket bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
ALTER TABLE public.shop_turns ALTER COLUMN ticket ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.shop_turns_ticket_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.throttles (
    key bytea NOT NULL,
    attempts integer NOT NULL,
    resets_at timestamp with time zone NOT NULL
);
CREATE TABLE public.top_ups (
    id public.id NOT NULL,
    account_id public.id NOT NULL,
    email text NOT NULL,
    method text NOT NULL,
    status text NOT NULL,
    reference text NOT NULL,
    amount bigint NOT NULL,
    received bigint NOT NULL,
    taken_back bigint NOT NULL,
    adjustments integer NOT NULL,
    session_id text NOT NULL,
    checkout_url text NOT NULL,
    payment_id text,
    note text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    paid_at timestamp with time zone,
    CONSTRAINT top_ups_amount_check CHECK ((amount > 0)),
    CONSTRAINT top_ups_check CHECK (((taken_back >= 0) AND (taken_back <= received))),
    CONSTRAINT top_ups_method_check CHECK ((method = ANY (ARRAY['card'::text, 'transfer'::text]))),
    CONSTRAINT top_ups_status_check CHECK ((status = ANY (ARRAY['pending'::text, 'processing'::text, 'paid'::text, 'failed'::text, 'expired'::text, 'cancelled'::text, 'declined'::text])))
);
CREATE TABLE public.unwanted_links (
    list_id public.id NOT NULL,
    key bytea NOT NULL
);
CREATE TABLE public.users (
    id public.id NOT NULL,
    account_id public.id NOT NULL,
    email text NOT NULL,
    password_hash text NOT NULL,
    role text NOT NULL,
    staff boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT users_role_check CHECK ((role = ANY (ARRAY['member'::text, 'admin'::text])))
);
CREATE TABLE public.visited_shops (
    account_id public.id NOT NULL,
    shop text NOT NULL
);
CREATE TABLE public.wallet_day_totals (
    account_id public.id NOT NULL,
    day date NOT NULL,
    spent bigint NOT NULL
);
CREATE TABLE public.wallet_days (
    account_id public.id NOT NULL,
    day date NOT NULL,
    scraper_id public.id NOT NULL,
    spent bigint NOT NULL
);
CREATE TABLE public.wallet_entries (
    account_id public.id NOT NULL,
    number bigint NOT NULL,
    key text NOT NULL,
    kind text NOT NULL,
    subject_id public.id NOT NULL,
    amount bigint NOT NULL,
    balance bigint NOT NULL,
    reason text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT wallet_entries_amount_check CHECK ((amount <> 0)),
    CONSTRAINT wallet_entries_balance_check CHECK ((balance >= 0))
);
CREATE TABLE public.wallet_holds (
    id public.id NOT NULL,
    account_id public.id NOT NULL,
    amount bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT wallet_holds_amount_check CHECK ((amount >= 0))
);
CREATE TABLE public.wallet_lines (
    account_id public.id NOT NULL,
    number bigint NOT NULL,
    kind text NOT NULL,
    subject_id public.id NOT NULL,
    amount bigint NOT NULL,
    balance bigint NOT NULL,
    reason text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.wallet_recent (
    account_id public.id NOT NULL,
    scraper_id public.id NOT NULL,
    spent bigint NOT NULL
);
CREATE TABLE public.wallet_sums (
    account_id public.id NOT NULL,
    through bigint NOT NULL,
    total bigint NOT NULL
);
CREATE TABLE public.wallets (
    account_id public.id NOT NULL,
    balance bigint DEFAULT 0 NOT NULL,
    entry_count bigint DEFAULT 0 NOT NULL,
    line_count bigint DEFAULT 0 NOT NULL,
    debt bigint DEFAULT 0 NOT NULL,
    low_level bigint DEFAULT 0 NOT NULL,
    low_noticed boolean DEFAULT false NOT NULL,
    recent_from date,
    CONSTRAINT wallets_balance_check CHECK ((balance >= 0)),
    CONSTRAINT wallets_debt_check CHECK ((debt >= 0)),
    CONSTRAINT wallets_low_level_check CHECK ((low_level >= 0))
);
ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);
ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);
INSERT INTO public.accounts VALUES
	('acc_kymv4bgedrbsfoceelya', 'free', '2026-12-25 13:34:28.75162+00', false, 'Europe/Tallinn');
INSERT INTO public.alert_settings VALUES
	('scr_vgrssupbyarri56xusln', '', '', 5, true, NULL, '');
INSERT INTO public.api_keys VALUES
	('key_b3w6aqf3yfvra2p47sqo', 'acc_kymv4bgedrbsfoceelya', 'First Read key', 'read', '\x76a8fdbe1cb9712f988d182f48d86217d15d57012548f30ba275c3fc4b9127c9', '4xjb', '2026-12-25 13:34:28.758681+00', NULL),
	('key_scheprrc3jaigsrwv4cs', 'acc_kymv4bgedrbsfoceelya', 'First Full key', 'full', '\x5ebfd7edb75b2c17b371bdba401927c869be8084af893466c1422398377e67a5', 'e7m4', '2026-12-25 13:34:28.757981+00', '2026-12-25 13:34:28.830713+00');
INSERT INTO public.audit_events OVERRIDING SYSTEM VALUE VALUES
	(1, 'acc_kymv4bgedrbsfoceelya', 'command line', true, 'Created the account for admin@example.com, with €1.00', '2026-12-25 13:34:28.759658+00'),
	(2, 'acc_kymv4bgedrbsfoceelya', 'admin@example.com', false, 'Started the top-up SM-YW6HFN7D4N of €10.00 by transfer', '2026-12-25 13:34:31.095228+00'),
	(3, 'acc_kymv4bgedrbsfoceelya', 'admin@example.com', false, 'Set the time zone to Europe/Tallinn', '2026-12-25 13:34:31.134571+00');
INSERT INTO public.crawl_pages VALUES
	('crw_4i7msadxd4oy7x7slsun', '\xd6427b4e66ca188ac17fd633befa3885', 2, 'http://127.0.0.1:3001/category/kitchen', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x68e050e1aadfa8fb04f9fb2df1de6a12', 3, 'http://127.0.0.1:3001/category/tableware', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x2a7bd5e8e64bf1a5a97e4d32bf6d8921', 4, 'http://127.0.0.1:3001/category/lighting', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x0e06d0d7ce9e3294cfe3594794b6f415', 5, 'http://127.0.0.1:3001/category/furniture', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\xd71628b5a4ea605bde41aa55548894be', 6, 'http://127.0.0.1:3001/category/bags-travel', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x23196a8e9c6c57d92aa5a8f76bbbafe4', 7, 'http://127.0.0.1:3001/category/garden', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x6f3c5ad217eb947f9ac29cf6a41791fb', 8, 'http://127.0.0.1:3001/account', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\xe24be39c42a73ee20c6628029ec93acb', 9, 'http://127.0.0.1:3001/cart', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x21c79e6e0f1ce8a5e46a0dcc839c447f', 10, 'http://127.0.0.1:3001/product/moss-stock-pot', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\xf3c8a0491e4d4adbd81a8b5f8e3e97c5', 11, 'http://127.0.0.1:3001/product/ink-dining-chair', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x267af87523f628f9cd19b3c7c2cdbb16', 12, 'http://127.0.0.1:3001/product/rust-window-box', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x81dc717df63a691bb78bbf8110703619', 13, 'http://127.0.0.1:3001/product/slate-water-pitcher', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\xa038bb3bb0b82e11ad632f8a358df50b', 14, 'http://127.0.0.1:3001/product/plum-weekend-bag', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x3998bd07da6f41b474eca73d279ce2f4', 15, 'http://127.0.0.1:3001/product/coral-stock-pot', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x45c024bcdfb8573e633d6ca00b1b7aa9', 16, 'http://127.0.0.1:3001/product/walnut-dining-chair', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x197f9cf35f7956e3fa94818b697d19fd', 17, 'http://127.0.0.1:3001/product/sky-window-box', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x9038e5ad7ba80df0422901259f6db3bf', 18, 'http://127.0.0.1:3001/pages/about', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\xc9917b50d7aa28b163ff81a326d7bebb', 19, 'http://127.0.0.1:3001/pages/shipping', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x399af45db3d9de91be41542c8dddda54', 20, 'http://127.0.0.1:3001/pages/returns', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x82c84675b1a32c96daa6ef3666d6558d', 21, 'http://127.0.0.1:3001/pages/contact', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x5117f4a02822084f8ff4be99490c27ce', 22, 'http://127.0.0.1:3001/blog/caring-for-cast-iron', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x541d6c931fb5b0f7120b251e0878618e', 23, 'http://127.0.0.1:3001/blog/lighting-a-small-room', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x1537f8d1d2bdbe1d49a8f67e2d5754ee', 24, 'http://127.0.0.1:3001/blog/herbs-on-a-windowsill', 1, 0, true, NULL, NULL),
	('crw_4i7msadxd4oy7x7slsun', '\x03a2de919b295b9afcf197cb3d27b324', 1, 'http://127.0.0.1:3001', 0, 0, false, 1, '\x7b226c696e6b73223a5b22687474703a2f2f3132372e302e302e313a333030312f222c22687474703a2f2f3132372e302e302e313a333030312f63617465676f72792f6b69746368656e222c22687474703a2f2f3132372e302e302e313a333030312f63617465676f72792f7461626c6577617265222c22687474703a2f2f3132372e302e302e313a333030312f63617465676f72792f6c69676874696e67222c22687474703a2f2f3132372e302e302e313a333030312f63617465676f72792f6675726e6974757265222c22687474703a2f2f3132372e302e302e313a333030312f63617465676f72792f626167732d74726176656c222c22687474703a2f2f3132372e302e302e313a333030312f63617465676f72792f67617264656e222c22687474703a2f2f3132372e302e302e313a333030312f6163636f756e74222c22687474703a2f2f3132372e302e302e313a333030312f63617274222c22687474703a2f2f3132372e302e302e313a333030312f70726f647563742f6d6f73732d73746f636b2d706f74222c22687474703a2f2f3132372e302e302e313a333030312f70726f647563742f696e6b2d64696e696e672d6368616972222c22687474703a2f2f3132372e302e302e313a333030312f70726f647563742f727573742d77696e646f772d626f78222c22687474703a2f2f3132372e302e302e313a333030312f70726f647563742f736c6174652d77617465722d70697463686572222c22687474703a2f2f3132372e302e302e313a333030312f70726f647563742f706c756d2d7765656b656e642d626167222c22687474703a2f2f3132372e302e302e313a333030312f70726f647563742f636f72616c2d73746f636b2d706f74222c22687474703a2f2f3132372e302e302e313a333030312f70726f647563742f77616c6e75742d64696e696e672d6368616972222c22687474703a2f2f3132372e302e302e313a333030312f70726f647563742f736b792d77696e646f772d626f78222c22687474703a2f2f3132372e302e302e313a333030312f70616765732f61626f7574222c22687474703a2f2f3132372e302e302e313a333030312f70616765732f7368697070696e67222c22687474703a2f2f3132372e302e302e313a333030312f70616765732f72657475726e73222c22687474703a2f2f3132372e302e302e313a333030312f70616765732f636f6e74616374222c22687474703a2f2f3132372e302e302e313a333030312f626c6f672f636172696e672d666f722d636173742d69726f6e222c22687474703a2f2f3132372e302e302e313a333030312f626c6f672f6c69676874696e672d612d736d616c6c2d726f6f6d222c22687474703a2f2f3132372e302e302e313a333030312f626c6f672f68657262732d6f6e2d612d77696e646f7773696c6c225d2c226d65746164617461223a7b227469746c65223a22476f6f647320666f7220686f75736520616e642067617264656e207c204665726e7769636b205c75303032362056616c65222c226465736372697074696f6e223a22476f6f647320666f7220686f75736520616e642067617264656e206174204665726e7769636b205c75303032362056616c652c20612073616d706c652073686f7020666f7220686f75736520616e642067617264656e2e222c226c616e6775616765223a22656e222c226f675469746c65223a22222c226f674465736372697074696f6e223a22222c226f67496d616765223a22222c22736f7572636555524c223a22687474703a2f2f3132372e302e302e313a33303031222c2275726c223a22687474703a2f2f3132372e302e302e313a33303031222c22737461747573436f6465223a3230307d7d');
INSERT INTO public.crawls VALUES
	('crw_4i7msadxd4oy7x7slsun', 'acc_kymv4bgedrbsfoceelya', '127.0.0.1:3001', '{"limit": 1, "exclude": null, "include": null, "options": {"formats": ["links"], "wholePage": false}, "maxDepth": 3}', 'completed', '', 24, 23, 1, 0, 0, 1, 'wrk_oxy3xfqvn4fgku32ilzg', '2026-12-25 13:34:30.994996+00', '2026-12-26 13:34:30.994612+00', 0);
INSERT INTO public.entry_blocks VALUES
	('hrv_d4bb2a6s527ruzqmcxky', 0, 1, 4, 'http://127.0.0.1:3001/sitemaps/products-1.xml', '\x28b52ffd0400d50200d2c51216a0350df497cadf26191129fd7f074459b25bf21f0e8cc3ad65a0bf7f1aa57e16fc45a789c96d1d891cca210fa7dc3d2ce444a8ef61ed1ab1632270523bc6008a534c3125401cb342ff410300d3f07cad22ebd1a4da031f8e55bc', '\x28b52ffd0400fd02003206141780b70de8db6e2ee9eac64c8ea294c3095c12979189ab0343b17c5f65c7d9fbd7c3d45ed7de29959e42da1045997428964f914dd4ce636913c3ee3c662fc234068ad0941220cc952b2700184442fd840300db507eb17a6af251ed01b6834ec9', '\x28b52ffd04009102004d6f737320436173742049726f6e204361737365726f6c650a4d6f737320456e616d656c20536175636570616e0a4d6f73732053746f7665746f70204b6574746c650a4d6f73732053746f636b20506f740a98dd107f', '\x28b52ffd0400a10000e29ca3d71aa28bb0d61ae2f9bcd51aa2e8c9d41a2842e1c2');
INSERT INTO public.entry_sets VALUES
	('hrv_d4bb2a6s527ruzqmcxky', 'acc_kymv4bgedrbsfoceelya', '127.0.0.1:3001', '', '2026-12-26 02:00:00+00');
INSERT INTO public.goose_db_version VALUES
	(1, 0, true, '2026-12-25 13:34:28.137272'),
	(2, 1, true, '2026-12-25 13:34:28.142943'),
	(3, 2, true, '2026-12-25 13:34:28.161613'),
	(4, 3, true, '2026-12-25 13:34:28.174515'),
	(5, 4, true, '2026-12-25 13:34:28.194677'),
	(6, 5, true, '2026-12-25 13:34:28.209771'),
	(7, 6, true, '2026-12-25 13:34:28.22965'),
	(8, 7, true, '2026-12-25 13:34:28.23263'),
	(9, 8, true, '2026-12-25 13:34:28.252036'),
	(10, 9, true, '2026-12-25 13:34:28.25882'),
	(11, 10, true, '2026-12-25 13:34:28.264283'),
	(12, 11, true, '2026-12-25 13:34:28.272462'),
	(13, 12, true, '2026-12-25 13:34:28.278759'),
	(14, 13, true, '2026-12-25 13:34:28.281215'),
	(15, 14, true, '2026-12-25 15:21:37.667322'),
	(16, 15, true, '2026-12-25 15:21:37.669035');
INSERT INTO public.groups VALUES
	('grp_k3s3bcrq3usimozazhsw', 'acc_kymv4bgedrbsfoceelya', 'Default', true);
INSERT INTO public.harvest_files VALUES
	('hrv_d4bb2a6s527ruzqmcxky', 0, 'http://127.0.0.1:3001/robots.txt', 0, 'robots', 200, '[]', 93, 704982, 1, 0, 0, false, false, '[]', '', 100),
	('hrv_d4bb2a6s527ruzqmcxky', 1, 'http://127.0.0.1:3001/sitemap.xml', 1, 'index', 200, '[]', 544, 270126, 5, 0, 0, false, false, '[]', '', 100),
	('hrv_d4bb2a6s527ruzqmcxky', 2, 'http://127.0.0.1:3001/sitemaps/products-1.xml', 2, 'urls', 200, '[]', 50077, 2049753, 4, 0, 0, false, false, '[]', '', 100);
INSERT INTO public.harvests VALUES
	('hrv_d4bb2a6s527ruzqmcxky', 'acc_kymv4bgedrbsfoceelya', 'scr_vgrssupbyarri56xusln', 'req_c2mqewfwpalcugim2dcs', '127.0.0.1:3001', 'http://127.0.0.1:3001', '', 4, 500, 'hld_wnbbxxq6vzlzwcrzjsop', 100, true, false, 'read', false, false, '["MAX_URLS"]', 4, 0, 3, 0, 0, 300, '2026-12-25 13:34:28.870539+00', '2026-12-25 13:34:28.887628+00');
INSERT INTO public.idempotency_keys VALUES
	('acc_kymv4bgedrbsfoceelya', 'first', 'harvest scr_vgrssupbyarri56xusln cap=4 refresh=false', 'hrv_d4bb2a6s527ruzqmcxky', '{"cost": 300, "shop": "127.0.0.1:3001", "limits": ["MAX_URLS"], "outcome": "read", "skipped": 0, "addresses": 4, "harvestId": "hrv_d4bb2a6s527ruzqmcxky", "unreadable": false, "filesFailed": 0, "filesFetched": 3, "filesPartial": 0}', '2026-12-25 13:34:28.872305+00');
INSERT INTO public.link_lists VALUES
	('lst_jbscc4teqqrpnsmrbnf3', 'scr_vgrssupbyarri56xusln', 5, 6, '2026-12-25 13:34:28.943439+00', 1, 0, 0, '2026-12-25 13:34:28.943916+00');
INSERT INTO public.links VALUES
	('lst_jbscc4teqqrpnsmrbnf3', 1, '\xafb535c9ac2ab8bb2b6fa4ce580a4896', 'http://127.0.0.1:3001/product/moss-cast-iron-casserole', 'Moss Cast Iron Casserole', 'SUCCESS', '2026-12-25 13:34:28.910856+00', false, 0, 0),
	('lst_jbscc4teqqrpnsmrbnf3', 2, '\xa1b6cb6fcc76fa2d1f087c6ced919fd2', 'http://127.0.0.1:3001/product/moss-enamel-saucepan', 'Moss Enamel Saucepan', 'SUCCESS', '2026-12-25 13:34:28.910856+00', false, 0, 0),
	('lst_jbscc4teqqrpnsmrbnf3', 3, '\x60fe96e2742b80bba7b1015405722b30', 'http://127.0.0.1:3001/product/moss-stovetop-kettle', 'Moss Stovetop Kettle', 'SUCCESS', '2026-12-25 13:34:28.910856+00', false, 0, 0),
	('lst_jbscc4teqqrpnsmrbnf3', 4, '\x21c79e6e0f1ce8a5e46a0dcc839c447f', 'http://127.0.0.1:3001/product/moss-stock-pot', 'Moss Stock Pot', 'SUCCESS', '2026-12-25 13:34:28.910856+00', false, 0, 0),
	('lst_jbscc4teqqrpnsmrbnf3', 5, '\x3a68187aae9c970111019f15f9db81b0', 'http://127.0.0.1:3001/gone', '', 'ERROR', '2026-12-25 13:34:28.927765+00', true, 0, 0);
INSERT INTO public.notes VALUES
	('sample shop address', '127.0.0.1:3001'),
	('last purge', '2026-12-25T14:00:00Z'),
	('server address', 'http://127.0.0.1:3000');
INSERT INTO public.price_points OVERRIDING SYSTEM VALUE VALUES
	('scr_vgrssupbyarri56xusln', '\xafb535c9ac2ab8bb2b6fa4ce580a4896', 1, '2026-12-25 13:34:28.970558+00', 89.9, 'EUR', true, false),
	('scr_vgrssupbyarri56xusln', '\xa1b6cb6fcc76fa2d1f087c6ced919fd2', 2, '2026-12-25 13:34:28.970978+00', 35.9, 'EUR', true, false),
	('scr_vgrssupbyarri56xusln', '\x60fe96e2742b80bba7b1015405722b30', 3, '2026-12-25 13:34:28.971288+00', 51.9, 'EUR', true, false),
	('scr_vgrssupbyarri56xusln', '\x21c79e6e0f1ce8a5e46a0dcc839c447f', 4, '2026-12-25 13:34:28.971301+00', 50.5, 'EUR', true, false);
INSERT INTO public.product_states VALUES
	('scr_vgrssupbyarri56xusln', '\xafb535c9ac2ab8bb2b6fa4ce580a4896', 'LISTED', 'http://127.0.0.1:3001/product/moss-cast-iron-casserole', 'Moss Cast Iron Casserole', 89.9, 'EUR', true),
	('scr_vgrssupbyarri56xusln', '\xa1b6cb6fcc76fa2d1f087c6ced919fd2', 'LISTED', 'http://127.0.0.1:3001/product/moss-enamel-saucepan', 'Moss Enamel Saucepan', 35.9, 'EUR', true),
	('scr_vgrssupbyarri56xusln', '\x60fe96e2742b80bba7b1015405722b30', 'LISTED', 'http://127.0.0.1:3001/product/moss-stovetop-kettle', 'Moss Stovetop Kettle', 51.9, 'EUR', true),
	('scr_vgrssupbyarri56xusln', '\x21c79e6e0f1ce8a5e46a0dcc839c447f', 'LISTED', 'http://127.0.0.1:3001/product/moss-stock-pot', 'Moss Stock Pot', 50.5, 'EUR', true),
	('scr_vgrssupbyarri56xusln', '\x3a68187aae9c970111019f15f9db81b0', 'UNREAD', 'http://127.0.0.1:3001/gone', '', NULL, '', NULL);
INSERT INTO public.quotas VALUES
	('acc_kymv4bgedrbsfoceelya', 1, '2026-12-26 13:34:30+00');
INSERT INTO public.removed_links VALUES
	('lst_jbscc4teqqrpnsmrbnf3', 6, '\xe24be39c42a73ee20c6628029ec93acb', 'http://127.0.0.1:3001/cart', '', 'PENDING', '2026-12-25 13:34:28.927765+00', true, 0, 0);
INSERT INTO public.river_migration VALUES
	('main', 1, '2026-12-25 13:34:28.298822+00'),
	('main', 2, '2026-12-25 13:34:28.303227+00'),
	('main', 3, '2026-12-25 13:34:28.315077+00'),
	('main', 4, '2026-12-25 13:34:28.316356+00'),
	('main', 5, '2026-12-25 13:34:28.320367+00'),
	('main', 6, '2026-12-25 13:34:28.331626+00'),
	('main', 7, '2026-12-25 13:34:28.334137+00'),
	('main', 8, '2026-12-25 13:34:28.340803+00');
INSERT INTO public.river_queue VALUES
	('messages', '2026-12-25 13:34:28.35345+00', '{}', NULL, '2026-12-25 15:21:37.776853+00'),
	('webhooks', '2026-12-25 15:21:37.777926+00', '{}', NULL, '2026-12-25 15:21:37.777926+00'),
	('handovers', '2026-12-25 15:21:37.778484+00', '{}', NULL, '2026-12-25 15:21:37.778484+00'),
	('default', '2026-12-25 13:34:28.352075+00', '{}', NULL, '2026-12-25 15:21:37.778658+00');
INSERT INTO public.run_pages VALUES
	('run_fobw4xotrx2dtpwx6tz7', 1, 'http://127.0.0.1:3001/product/moss-cast-iron-casserole', 1, 0, 'OK', '', true),
	('run_fobw4xotrx2dtpwx6tz7', 2, 'http://127.0.0.1:3001/product/moss-enamel-saucepan', 1, 0, 'OK', '', true),
	('run_fobw4xotrx2dtpwx6tz7', 3, 'http://127.0.0.1:3001/product/moss-stovetop-kettle', 1, 0, 'OK', '', true),
	('run_fobw4xotrx2dtpwx6tz7', 4, 'http://127.0.0.1:3001/product/moss-stock-pot', 1, 0, 'OK', '', true),
	('run_fobw4xotrx2dtpwx6tz7', 5, 'http://127.0.0.1:3001/gone', 1, 1, 'NOT_FOUND', 'The shop answered 404 (Not Found).', false);
INSERT INTO public.run_rows VALUES
	('run_fobw4xotrx2dtpwx6tz7', 1, 0, '\xafb535c9ac2ab8bb2b6fa4ce580a4896', 'http://127.0.0.1:3001/product/moss-cast-iron-casserole', 'Moss Cast Iron Casserole', 89.9, NULL, NULL, 'EUR', 'InStock', 'Alderloom', 'FV-KIT-1001', '2000041000005', 'http://127.0.0.1:3001/media/moss-cast-iron-casserole.svg', '{"heading": "Moss Cast Iron Casserole"}', '{"sku": "JSON-LD", "gtin": "JSON-LD", "name": "JSON-LD", "brand": "JSON-LD", "image": "JSON-LD", "price": "JSON-LD", "heading": "CSS", "currency": "JSON-LD", "availability": "JSON-LD"}', '2026-12-25 13:34:28.970558+00'),
	('run_fobw4xotrx2dtpwx6tz7', 2, 0, '\xa1b6cb6fcc76fa2d1f087c6ced919fd2', 'http://127.0.0.1:3001/product/moss-enamel-saucepan', 'Moss Enamel Saucepan', 35.9, NULL, NULL, 'EUR', 'InStock', 'Brisk & Ember', 'FV-KIT-1002', '2000041000012', 'http://127.0.0.1:3001/media/moss-enamel-saucepan.svg', '{"heading": "Moss Enamel Saucepan"}', '{"sku": "JSON-LD", "gtin": "JSON-LD", "name": "JSON-LD", "brand": "JSON-LD", "image": "JSON-LD", "price": "JSON-LD", "heading": "CSS", "currency": "JSON-LD", "availability": "JSON-LD"}', '2026-12-25 13:34:28.970978+00'),
	('run_fobw4xotrx2dtpwx6tz7', 3, 0, '\x60fe96e2742b80bba7b1015405722b30', 'http://127.0.0.1:3001/product/moss-stovetop-kettle', 'Moss Stovetop Kettle', 51.9, NULL, NULL, 'EUR', 'InStock', 'Kivelund', 'FV-KIT-1003', '2000041000029', 'http://127.0.0.1:3001/media/moss-stovetop-kettle.svg', '{"heading": "Moss Stovetop Kettle"}', '{"sku": "JSON-LD", "gtin": "JSON-LD", "name": "JSON-LD", "brand": "JSON-LD", "image": "JSON-LD", "price": "JSON-LD", "heading": "CSS", "currency": "JSON-LD", "availability": "JSON-LD"}', '2026-12-25 13:34:28.971288+00'),
	('run_fobw4xotrx2dtpwx6tz7', 4, 0, '\x21c79e6e0f1ce8a5e46a0dcc839c447f', 'http://127.0.0.1:3001/product/moss-stock-pot', 'Moss Stock Pot', 50.5, 67.9, NULL, 'EUR', 'InStock', 'Marrowby', 'FV-KIT-1004', '2000041000036', 'http://127.0.0.1:3001/media/moss-stock-pot.svg', '{"heading": "Moss Stock Pot"}', '{"sku": "JSON-LD", "gtin": "JSON-LD", "name": "JSON-LD", "brand": "JSON-LD", "image": "JSON-LD", "price": "JSON-LD", "heading": "CSS", "currency": "JSON-LD", "oldPrice": "JSON-LD", "availability": "JSON-LD"}', '2026-12-25 13:34:28.971301+00');
INSERT INTO public.runs OVERRIDING SYSTEM VALUE VALUES
	('run_fobw4xotrx2dtpwx6tz7', 1, 'acc_kymv4bgedrbsfoceelya', 'scr_vgrssupbyarri56xusln', 'grp_k3s3bcrq3usimozazhsw', 'req_ryalxfl7dybx2cvuzojf', '127.0.0.1:3001', 'APPLICATION_LD_JSON', '{"heading": "h1"}', 50, false, 'WARNING', '', 5, 4, 1, 4, 4, 400, 1, '', 6, 6, 0, '2026-12-25 13:34:28.97566+00', '2026-12-25 13:34:28.958117+00', '2026-12-25 13:34:28.975154+00', 5000, 0, 0, 1, false, '2026-12-25 13:34:28.98404+00', true, 1);
INSERT INTO public.scrapers VALUES
	('scr_vgrssupbyarri56xusln', 'acc_kymv4bgedrbsfoceelya', 'grp_k3s3bcrq3usimozazhsw', 'Kitchen', '', 'APPLICATION_LD_JSON', '{"heading": "h1"}', false, 'http://127.0.0.1:3001', '', 'MONTHLY', '2026-12-25 13:34:28.958117+00', 'WARNING', '2026-12-25 13:34:28.833559+00', 50, '{"hour": 6, "monthlyDay": 15}', '2027-01-15 04:00:00+00', 5000, 0, '{"filter": {"productsOnly": true}}', '', DEFAULT, DEFAULT);
INSERT INTO public.sessions VALUES
	('\xdbcb37eca0cbdd81b291275807e4e37a9de74d8880457dc1bb8c3c698aa9b7c0', 'usr_ahxrkrvbxpqdiitxrvup', '2027-01-24 13:34:31.075487+00'),
	('\xd57ecff127362a17cde0d1c246c62adc12a53b0e70c26ea2982042a0d62aeb12', 'usr_ahxrkrvbxpqdiitxrvup', '2027-01-24 14:00:00+00');
INSERT INTO public.setup_links VALUES
	('\x2c55bacc436d9f26f8901e04d63d47d66dafaed25ea99bfb1306d0ee06ab85f5', NULL, '2027-01-01 13:34:28.373009+00');
INSERT INTO public.throttles VALUES
	('\x9aad88ed87041b660cfcfa58fca16d0d010cb36c9782b1c79558a79f22ce5616', 0, '2026-12-25 14:15:00+00'),
	('\xca2cb7cec317c968c961375877e16352e97b5f43e6a48431a43ae651412236c6', 0, '2026-12-25 14:15:00+00'),
	('\xc232956d4a967948cacca6afdec96dc88929fed4843b512fbc510925ac030244', 0, '2026-12-25 14:15:00+00');
INSERT INTO public.top_ups VALUES
	('top_exxfuyk43lj7axpnbdn4', 'acc_kymv4bgedrbsfoceelya', 'admin@example.com', 'transfer', 'pending', 'SM-YW6HFN7D4N', 10000000, 0, 0, 0, '', '', NULL, '', '2026-12-25 13:34:31.093814+00', NULL);
INSERT INTO public.unwanted_links VALUES
	('lst_jbscc4teqqrpnsmrbnf3', '\xe24be39c42a73ee20c6628029ec93acb');
INSERT INTO public.users VALUES
	('usr_ahxrkrvbxpqdiitxrvup', 'acc_kymv4bgedrbsfoceelya', 'admin@example.com', '$2a$04$TEVd4uiC/jXqsiWJJCkE.uVOv9eeVu4x5gtqh.ByXZF6JWtkpnKLy', 'admin', true, '2026-12-25 13:34:28.752506+00');
INSERT INTO public.visited_shops VALUES
	('acc_kymv4bgedrbsfoceelya', '127.0.0.1:3001');
INSERT INTO public.wallet_day_totals VALUES
	('acc_kymv4bgedrbsfoceelya', '2026-12-25', 800);
INSERT INTO public.wallet_days VALUES
	('acc_kymv4bgedrbsfoceelya', '2026-12-25', 'scr_vgrssupbyarri56xusln', 700),
	('acc_kymv4bgedrbsfoceelya', '2026-12-25', '', 100);
INSERT INTO public.wallet_entries VALUES
	('acc_kymv4bgedrbsfoceelya', 1, 'opening', 'credit', 'acc_kymv4bgedrbsfoceelya', 1000000, 1000000, 'Opening credit', '2026-12-25 13:34:28.755817+00'),
	('acc_kymv4bgedrbsfoceelya', 2, 'hrv_d4bb2a6s527ruzqmcxky', 'harvest', 'hrv_d4bb2a6s527ruzqmcxky', -300, 999700, 'Sitemap of 127.0.0.1:3001', '2026-12-25 13:34:28.888571+00'),
	('acc_kymv4bgedrbsfoceelya', 3, 'run_fobw4xotrx2dtpwx6tz7/1', 'run', 'run_fobw4xotrx2dtpwx6tz7', -400, 999300, 'Run on 127.0.0.1:3001', '2026-12-25 13:34:28.972408+00'),
	('acc_kymv4bgedrbsfoceelya', 4, 'crw_4i7msadxd4oy7x7slsun/1', 'crawl', 'crw_4i7msadxd4oy7x7slsun', -100, 999200, 'Crawl of 127.0.0.1:3001', '2026-12-25 13:34:30.993499+00');
INSERT INTO public.wallet_lines VALUES
	('acc_kymv4bgedrbsfoceelya', 1, 'credit', 'acc_kymv4bgedrbsfoceelya', 1000000, 1000000, 'Opening credit', '2026-12-25 13:34:28.755817+00'),
	('acc_kymv4bgedrbsfoceelya', 2, 'harvest', 'hrv_d4bb2a6s527ruzqmcxky', -300, 999700, 'Sitemap of 127.0.0.1:3001', '2026-12-25 13:34:28.888571+00'),
	('acc_kymv4bgedrbsfoceelya', 3, 'run', 'run_fobw4xotrx2dtpwx6tz7', -400, 999300, 'Run on 127.0.0.1:3001', '2026-12-25 13:34:28.972408+00'),
	('acc_kymv4bgedrbsfoceelya', 4, 'crawl', 'crw_4i7msadxd4oy7x7slsun', -100, 999200, 'Crawl of 127.0.0.1:3001', '2026-12-25 13:34:30.993499+00');
INSERT INTO public.wallet_recent VALUES
	('acc_kymv4bgedrbsfoceelya', 'scr_vgrssupbyarri56xusln', 700),
	('acc_kymv4bgedrbsfoceelya', '', 100);
INSERT INTO public.wallet_sums VALUES
	('acc_kymv4bgedrbsfoceelya', 4, 999200);
INSERT INTO public.wallets VALUES
	('acc_kymv4bgedrbsfoceelya', 999200, 4, 4, 0, 0, false, '2026-11-26');
SELECT pg_catalog.setval('public.audit_events_id_seq', 3, true);
SELECT pg_catalog.setval('public.changes_number_seq', 1, false);
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 16, true);
SELECT pg_catalog.setval('public.price_points_number_seq', 4, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 3, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.runs_number_seq', 1, true);
SELECT pg_catalog.setval('public.shop_turns_ticket_seq', 2, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_settings
    ADD CONSTRAINT alert_settings_pkey PRIMARY KEY (scraper_id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_events
    ADD CONSTRAINT audit_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (run_id, number);
ALTER TABLE ONLY public.crawl_pages
    ADD CONSTRAINT crawl_pages_pkey PRIMARY KEY (crawl_id, key);
ALTER TABLE ONLY public.crawls
    ADD CONSTRAINT crawls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.entry_blocks
    ADD CONSTRAINT entry_blocks_pkey PRIMARY KEY (set_id, "position");
ALTER TABLE ONLY public.entry_sets
    ADD CONSTRAINT entry_sets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.harvest_files
    ADD CONSTRAINT harvest_files_pkey PRIMARY KEY (harvest_id, "position");
ALTER TABLE ONLY public.harvests
    ADD CONSTRAINT harvests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (account_id, key);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_account_id_email_key UNIQUE (account_id, email);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.link_imports
    ADD CONSTRAINT link_imports_pkey PRIMARY KEY (list_id);
ALTER TABLE ONLY public.link_lists
    ADD CONSTRAINT link_lists_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.link_lists
    ADD CONSTRAINT link_lists_scraper_id_key UNIQUE (scraper_id);
ALTER TABLE ONLY public.link_progress
    ADD CONSTRAINT link_progress_pkey PRIMARY KEY (list_id);
ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_list_id_key_key UNIQUE (list_id, key);
ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (list_id, "position");
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.payment_reversals
    ADD CONSTRAINT payment_reversals_pkey PRIMARY KEY (payment_id, id);
ALTER TABLE ONLY public.price_points
    ADD CONSTRAINT price_points_pkey PRIMARY KEY (scraper_id, key, number);
ALTER TABLE ONLY public.product_states
    ADD CONSTRAINT product_states_pkey PRIMARY KEY (scraper_id, key);
ALTER TABLE ONLY public.quota_slots
    ADD CONSTRAINT quota_slots_pkey PRIMARY KEY (caller, id);
ALTER TABLE ONLY public.quotas
    ADD CONSTRAINT quotas_pkey PRIMARY KEY (caller);
ALTER TABLE ONLY public.request_errors
    ADD CONSTRAINT request_errors_pkey PRIMARY KEY (correlation_id);
ALTER TABLE ONLY public.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);
ALTER TABLE ONLY public.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.run_pages
    ADD CONSTRAINT run_pages_pkey PRIMARY KEY (run_id, "position");
ALTER TABLE ONLY public.run_rows
    ADD CONSTRAINT run_rows_key_run_id_key UNIQUE (key, run_id);
ALTER TABLE ONLY public.run_rows
    ADD CONSTRAINT run_rows_pkey PRIMARY KEY (run_id, "position", item);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sample_pages
    ADD CONSTRAINT sample_pages_pkey PRIMARY KEY (scraper_id);
ALTER TABLE ONLY public.scrapers
    ADD CONSTRAINT scrapers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.setup_links
    ADD CONSTRAINT setup_links_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.shop_rests
    ADD CONSTRAINT shop_rests_pkey PRIMARY KEY (shop);
ALTER TABLE ONLY public.shop_turns
    ADD CONSTRAINT shop_turns_pkey PRIMARY KEY (shop, holder);
ALTER TABLE ONLY public.throttles
    ADD CONSTRAINT throttles_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.top_ups
    ADD CONSTRAINT top_ups_payment_id_key UNIQUE (payment_id);
ALTER TABLE ONLY public.top_ups
    ADD CONSTRAINT top_ups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.top_ups
    ADD CONSTRAINT top_ups_reference_key UNIQUE (reference);
ALTER TABLE ONLY public.unwanted_links
    ADD CONSTRAINT unwanted_links_pkey PRIMARY KEY (list_id, key);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_email_key UNIQUE (email);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wallet_day_totals
    ADD CONSTRAINT wallet_day_totals_pkey PRIMARY KEY (account_id, day);
ALTER TABLE ONLY public.wallet_days
    ADD CONSTRAINT wallet_days_pkey PRIMARY KEY (account_id, day, scraper_id);
ALTER TABLE ONLY public.wallet_entries
    ADD CONSTRAINT wallet_entries_account_id_key_key UNIQUE (account_id, key);
ALTER TABLE ONLY public.wallet_entries
    ADD CONSTRAINT wallet_entries_pkey PRIMARY KEY (account_id, number);
ALTER TABLE ONLY public.wallet_holds
    ADD CONSTRAINT wallet_holds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wallet_lines
    ADD CONSTRAINT wallet_lines_account_id_kind_subject_id_key UNIQUE (account_id, kind, subject_id);
ALTER TABLE ONLY public.wallet_lines
    ADD CONSTRAINT wallet_lines_pkey PRIMARY KEY (account_id, number);
ALTER TABLE ONLY public.wallet_recent
    ADD CONSTRAINT wallet_recent_pkey PRIMARY KEY (account_id, scraper_id);
ALTER TABLE ONLY public.wallet_sums
    ADD CONSTRAINT wallet_sums_pkey PRIMARY KEY (account_id);
ALTER TABLE ONLY public.wallets
    ADD CONSTRAINT wallets_pkey PRIMARY KEY (account_id);
CREATE INDEX api_keys_account_id_idx ON public.api_keys USING btree (account_id);
CREATE INDEX audit_events_account_id_id_idx ON public.audit_events USING btree (account_id, id);
CREATE INDEX changes_scraper_id_idx ON public.changes USING btree (scraper_id);
CREATE INDEX crawl_pages_crawl_id_number_idx ON public.crawl_pages USING btree (crawl_id, number) WHERE (number IS NOT NULL);
CREATE INDEX crawl_pages_crawl_id_position_idx ON public.crawl_pages USING btree (crawl_id, "position") WHERE pending;
CREATE INDEX crawls_account_id_idx ON public.crawls USING btree (account_id);
CREATE INDEX crawls_expires_at_idx ON public.crawls USING btree (expires_at);
CREATE UNIQUE INDEX entry_sets_account_id_shop_md5_idx ON public.entry_sets USING btree (account_id, shop, md5(sitemap_url)) WHERE (expires_at IS NOT NULL);
CREATE INDEX groups_account_id_idx ON public.groups USING btree (account_id);
CREATE UNIQUE INDEX groups_account_id_idx1 ON public.groups USING btree (account_id) WHERE is_default;
CREATE INDEX harvests_account_id_created_at_id_idx ON public.harvests USING btree (account_id, created_at, id);
CREATE INDEX harvests_account_id_shop_created_at_idx ON public.harvests USING btree (account_id, shop, created_at);
CREATE INDEX harvests_correlation_id_idx ON public.harvests USING btree (correlation_id);
CREATE INDEX harvests_created_at_id_idx ON public.harvests USING btree (created_at, id);
CREATE INDEX harvests_outcome_created_at_id_idx ON public.harvests USING btree (outcome, created_at, id);
CREATE INDEX harvests_shop_created_at_id_idx ON public.harvests USING btree (shop, created_at, id);
CREATE INDEX idempotency_keys_harvest_id_idx ON public.idempotency_keys USING btree (harvest_id);
CREATE INDEX invitations_invited_by_idx ON public.invitations USING btree (invited_by);
CREATE UNIQUE INDEX one_harvest_at_a_time ON public.harvests USING btree (account_id) WHERE (finished_at IS NULL);
CREATE UNIQUE INDEX one_run_at_a_time ON public.runs USING btree (scraper_id) WHERE (finished_at IS NULL);
CREATE UNIQUE INDEX page_checks_set_id_md5_idx ON public.page_checks USING btree (set_id, md5(url));
CREATE INDEX price_points_scraper_id_number_idx ON public.price_points USING btree (scraper_id, number);
CREATE INDEX quota_slots_id_idx ON public.quota_slots USING btree (id);
CREATE INDEX removed_links_list_id_idx ON public.removed_links USING btree (list_id);
CREATE INDEX request_errors_account_id_created_at_idx ON public.request_errors USING btree (account_id, created_at);
CREATE INDEX river_job_args_index ON public.river_job USING gin (args);
CREATE INDEX river_job_kind ON public.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON public.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON public.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON public.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON public.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON public.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON public.river_notification USING btree (topic, id);
CREATE INDEX runs_account_id_created_at_id_idx ON public.runs USING btree (account_id, created_at, id);
CREATE INDEX runs_account_id_number_idx ON public.runs USING btree (account_id, number);
CREATE UNIQUE INDEX runs_account_id_place_idx ON public.runs USING btree (account_id, place);
CREATE INDEX runs_correlation_id_idx ON public.runs USING btree (correlation_id);
CREATE INDEX runs_created_at_id_idx ON public.runs USING btree (created_at, id);
CREATE INDEX runs_number_idx ON public.runs USING btree (number);
CREATE INDEX runs_scraper_id_expr_number_idx ON public.runs USING btree (scraper_id, ((trial OR (finished_at IS NULL))), number DESC);
CREATE INDEX runs_scraper_id_number_idx ON public.runs USING btree (scraper_id, number);
CREATE INDEX runs_shop_created_at_id_idx ON public.runs USING btree (shop, created_at, id);
CREATE INDEX runs_state_created_at_id_idx ON public.runs USING btree (state, created_at, id);
CREATE INDEX scrapers_account_id_created_at_id_idx ON public.scrapers USING btree (account_id, created_at DESC, id);
CREATE INDEX scrapers_account_id_url_shop_type_created_at_id_idx ON public.scrapers USING btree (account_id, url_shop, type, created_at DESC, id);
CREATE INDEX scrapers_group_id_idx ON public.scrapers USING btree (group_id);
CREATE INDEX scrapers_next_run_at_idx ON public.scrapers USING btree (next_run_at) WHERE (next_run_at IS NOT NULL);
CREATE INDEX sessions_user_id_idx ON public.sessions USING btree (user_id);
CREATE INDEX top_ups_account_id_created_at_idx ON public.top_ups USING btree (account_id, created_at);
CREATE INDEX users_account_id_idx ON public.users USING btree (account_id);
CREATE INDEX visited_shops_account_id_shop_idx ON public.visited_shops USING btree (account_id, shop);
CREATE INDEX wallet_holds_account_id_idx ON public.wallet_holds USING btree (account_id);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE ON public.wallet_entries FOR EACH ROW EXECUTE FUNCTION public.keep_wallet_entries();
CREATE TRIGGER cascade_changes AFTER DELETE ON public.scrapers FOR EACH ROW EXECUTE FUNCTION public.delete_changes();
CREATE TRIGGER cascade_links AFTER DELETE ON public.link_lists FOR EACH ROW EXECUTE FUNCTION public.delete_links();
CREATE TRIGGER cascade_run AFTER DELETE ON public.runs FOR EACH ROW EXECUTE FUNCTION public.delete_run_data();
CREATE TRIGGER cascade_scraper AFTER UPDATE OF scraper_id ON public.runs FOR EACH ROW WHEN (((old.scraper_id IS NOT NULL) AND (new.scraper_id IS NULL))) EXECUTE FUNCTION public.delete_run_data();
CREATE TRIGGER cascade_unwanted AFTER DELETE ON public.link_lists FOR EACH ROW EXECUTE FUNCTION public.delete_unwanted_links();
CREATE TRIGGER note_shop AFTER INSERT ON public.harvests FOR EACH ROW EXECUTE FUNCTION public.note_shop();
CREATE TRIGGER note_shop AFTER INSERT ON public.runs FOR EACH ROW EXECUTE FUNCTION public.note_shop();
CREATE CONSTRAINT TRIGGER place_run AFTER INSERT ON public.runs DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.place IS NULL)) EXECUTE FUNCTION public.place_run();
CREATE TRIGGER retried_run BEFORE UPDATE OF finished_at ON public.runs FOR EACH ROW WHEN (((old.finished_at IS NOT NULL) AND (new.finished_at IS NULL))) EXECUTE FUNCTION public.compare_again();
CREATE TRIGGER sum_spending AFTER INSERT OR UPDATE ON public.wallet_days FOR EACH ROW EXECUTE FUNCTION public.sum_spending();
ALTER TABLE ONLY public.alert_settings
    ADD CONSTRAINT alert_settings_scraper_id_fkey FOREIGN KEY (scraper_id) REFERENCES public.scrapers(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.crawl_pages
    ADD CONSTRAINT crawl_pages_crawl_id_fkey FOREIGN KEY (crawl_id) REFERENCES public.crawls(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.crawls
    ADD CONSTRAINT crawls_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.entry_blocks
    ADD CONSTRAINT entry_blocks_set_id_fkey FOREIGN KEY (set_id) REFERENCES public.entry_sets(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.entry_sets
    ADD CONSTRAINT entry_sets_id_fkey FOREIGN KEY (id) REFERENCES public.harvests(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.harvest_files
    ADD CONSTRAINT harvest_files_harvest_id_fkey FOREIGN KEY (harvest_id) REFERENCES public.harvests(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.harvests
    ADD CONSTRAINT harvests_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_invited_by_fkey FOREIGN KEY (invited_by) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.link_imports
    ADD CONSTRAINT link_imports_list_id_fkey FOREIGN KEY (list_id) REFERENCES public.link_lists(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.link_lists
    ADD CONSTRAINT link_lists_scraper_id_fkey FOREIGN KEY (scraper_id) REFERENCES public.scrapers(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.page_checks
    ADD CONSTRAINT page_checks_set_id_fkey FOREIGN KEY (set_id) REFERENCES public.entry_sets(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.request_errors
    ADD CONSTRAINT request_errors_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_scraper_id_fkey FOREIGN KEY (scraper_id) REFERENCES public.scrapers(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.sample_pages
    ADD CONSTRAINT sample_pages_scraper_id_fkey FOREIGN KEY (scraper_id) REFERENCES public.scrapers(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.scrapers
    ADD CONSTRAINT scrapers_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.scrapers
    ADD CONSTRAINT scrapers_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.setup_links
    ADD CONSTRAINT setup_links_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.top_ups
    ADD CONSTRAINT top_ups_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.visited_shops
    ADD CONSTRAINT visited_shops_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.wallet_day_totals
    ADD CONSTRAINT wallet_day_totals_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.wallets(account_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.wallet_days
    ADD CONSTRAINT wallet_days_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.wallets(account_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.wallet_entries
    ADD CONSTRAINT wallet_entries_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.wallets(account_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.wallet_holds
    ADD CONSTRAINT wallet_holds_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.wallets(account_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.wallet_lines
    ADD CONSTRAINT wallet_lines_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.wallets(account_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.wallet_recent
    ADD CONSTRAINT wallet_recent_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.wallets(account_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.wallet_sums
    ADD CONSTRAINT wallet_sums_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.wallets(account_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.wallets
    ADD CONSTRAINT wallets_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
