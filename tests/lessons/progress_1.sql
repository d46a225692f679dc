-- A progress file as schema 1 wrote it. Every later release must open it whole.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
        id INTEGER PRIMARY KEY, exercise TEXT NOT NULL, fingerprint TEXT NOT NULL, seed INTEGER,
        out_of INTEGER NOT NULL, started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP);
INSERT INTO "attempts" VALUES(1,'1','f6fad2a93f9ae7e5',NULL,17,'2027-01-02 14:48:15');
INSERT INTO "attempts" VALUES(2,'1','f6fad2a93f9ae7e5',NULL,17,'2027-01-02 14:48:15');
CREATE TABLE entries (
        id INTEGER PRIMARY KEY, attempt INTEGER NOT NULL REFERENCES attempts, question TEXT NOT NULL,
        action TEXT NOT NULL, typed TEXT NOT NULL, verdict TEXT NOT NULL, points INTEGER NOT NULL,
        faults TEXT NOT NULL, finishes INTEGER NOT NULL,
        made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP);
INSERT INTO "entries" VALUES(1,1,'equation_intercept','try','5a+15b=20','exact',1,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(2,1,'equation_slope','try','15a+55b=66','exact',1,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(3,1,'mean_x','hint','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(4,1,'mean_x','try','15','wrong',0,'["sum-for-mean"]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(5,1,'mean_x','try','3','exact',1,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(6,1,'mean_y','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(7,1,'sxx','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(8,1,'sxy','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(9,1,'slope','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(10,1,'intercept','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(11,1,'line','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(12,1,'prediction','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(13,1,'fitted','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(14,1,'residuals','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(15,1,'sse','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(16,1,'sst','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(17,1,'r2','skip','','',0,'[]',0,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(18,1,'interpret_r2','skip','','',0,'[]',1,'2027-01-02 14:48:15');
INSERT INTO "entries" VALUES(19,2,'equation_intercept','try','5a+15b=21','wrong',0,'[]',0,'2027-01-02 14:48:15');
COMMIT;
