BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0006');
CREATE TABLE api_keys (
	id TEXT NOT NULL, 
	digest BLOB NOT NULL, 
	tenant TEXT NOT NULL, 
	label TEXT NOT NULL, 
	create_time BIGINT NOT NULL, 
	revoke_time BIGINT, 
	PRIMARY KEY (id)
);
CREATE TABLE changes (
	session_id INTEGER NOT NULL, 
	version BIGINT NOT NULL, 
	field TEXT NOT NULL, 
	create_time BIGINT NOT NULL, 
	old_text TEXT NOT NULL, 
	new_text TEXT NOT NULL, 
	PRIMARY KEY (session_id, version, field), 
	FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "changes" VALUES(2,9,'question',1780000360000000,'Does zinc help?','zinc lozenges for colds');
CREATE TABLE distinct_pairs (
	session_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	original INTEGER NOT NULL, 
	was_grouped BOOLEAN NOT NULL, 
	PRIMARY KEY (session_id, position, original), 
	FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "distinct_pairs" VALUES(2,2,1,1);
CREATE TABLE doubtful_pairs (
	session_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	original INTEGER NOT NULL, 
	PRIMARY KEY (session_id, position, original)
);
CREATE TABLE import_records (
	session_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	import_number INTEGER NOT NULL, 
	PRIMARY KEY (session_id, position, import_number), 
	FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "import_records" VALUES(2,0,1);
INSERT INTO "import_records" VALUES(2,1,1);
INSERT INTO "import_records" VALUES(2,2,1);
INSERT INTO "import_records" VALUES(2,3,1);
INSERT INTO "import_records" VALUES(2,4,1);
INSERT INTO "import_records" VALUES(2,5,1);
INSERT INTO "import_records" VALUES(2,6,1);
INSERT INTO "import_records" VALUES(2,7,1);
INSERT INTO "import_records" VALUES(2,8,1);
INSERT INTO "import_records" VALUES(2,9,1);
INSERT INTO "import_records" VALUES(2,10,1);
INSERT INTO "import_records" VALUES(2,11,1);
INSERT INTO "import_records" VALUES(2,12,1);
INSERT INTO "import_records" VALUES(2,13,1);
INSERT INTO "import_records" VALUES(2,14,1);
INSERT INTO "import_records" VALUES(2,15,1);
INSERT INTO "import_records" VALUES(2,16,1);
INSERT INTO "import_records" VALUES(2,17,1);
INSERT INTO "import_records" VALUES(2,18,1);
INSERT INTO "import_records" VALUES(2,19,1);
INSERT INTO "import_records" VALUES(2,20,1);
INSERT INTO "import_records" VALUES(2,21,1);
INSERT INTO "import_records" VALUES(2,22,1);
INSERT INTO "import_records" VALUES(2,23,1);
INSERT INTO "import_records" VALUES(2,24,1);
INSERT INTO "import_records" VALUES(2,25,1);
INSERT INTO "import_records" VALUES(2,26,1);
INSERT INTO "import_records" VALUES(2,27,1);
INSERT INTO "import_records" VALUES(2,28,1);
INSERT INTO "import_records" VALUES(2,29,1);
INSERT INTO "import_records" VALUES(2,30,1);
INSERT INTO "import_records" VALUES(2,31,1);
INSERT INTO "import_records" VALUES(2,32,1);
INSERT INTO "import_records" VALUES(2,33,1);
INSERT INTO "import_records" VALUES(2,34,1);
INSERT INTO "import_records" VALUES(2,35,1);
INSERT INTO "import_records" VALUES(2,36,1);
INSERT INTO "import_records" VALUES(2,37,1);
INSERT INTO "import_records" VALUES(2,38,1);
INSERT INTO "import_records" VALUES(2,39,1);
INSERT INTO "import_records" VALUES(2,40,1);
INSERT INTO "import_records" VALUES(2,41,1);
INSERT INTO "import_records" VALUES(2,42,1);
INSERT INTO "import_records" VALUES(2,43,1);
INSERT INTO "import_records" VALUES(2,44,1);
INSERT INTO "import_records" VALUES(2,45,1);
INSERT INTO "import_records" VALUES(2,46,1);
INSERT INTO "import_records" VALUES(2,47,1);
INSERT INTO "import_records" VALUES(2,48,1);
INSERT INTO "import_records" VALUES(2,49,1);
INSERT INTO "import_records" VALUES(2,50,1);
INSERT INTO "import_records" VALUES(2,51,1);
INSERT INTO "import_records" VALUES(2,52,1);
INSERT INTO "import_records" VALUES(2,53,1);
INSERT INTO "import_records" VALUES(2,54,1);
INSERT INTO "import_records" VALUES(2,55,1);
INSERT INTO "import_records" VALUES(2,56,1);
INSERT INTO "import_records" VALUES(2,57,1);
INSERT INTO "import_records" VALUES(2,58,1);
INSERT INTO "import_records" VALUES(2,59,1);
INSERT INTO "import_records" VALUES(2,60,1);
INSERT INTO "import_records" VALUES(2,61,1);
INSERT INTO "import_records" VALUES(2,62,1);
INSERT INTO "import_records" VALUES(2,63,1);
INSERT INTO "import_records" VALUES(2,64,1);
INSERT INTO "import_records" VALUES(2,65,1);
INSERT INTO "import_records" VALUES(2,66,1);
INSERT INTO "import_records" VALUES(2,67,1);
INSERT INTO "import_records" VALUES(2,68,1);
INSERT INTO "import_records" VALUES(2,69,1);
INSERT INTO "import_records" VALUES(2,70,1);
INSERT INTO "import_records" VALUES(2,71,1);
INSERT INTO "import_records" VALUES(2,72,1);
INSERT INTO "import_records" VALUES(2,73,1);
INSERT INTO "import_records" VALUES(2,74,1);
INSERT INTO "import_records" VALUES(2,75,1);
INSERT INTO "import_records" VALUES(2,76,1);
INSERT INTO "import_records" VALUES(2,77,1);
INSERT INTO "import_records" VALUES(2,78,1);
INSERT INTO "import_records" VALUES(2,79,1);
INSERT INTO "import_records" VALUES(2,80,1);
INSERT INTO "import_records" VALUES(2,81,1);
INSERT INTO "import_records" VALUES(2,82,1);
INSERT INTO "import_records" VALUES(2,83,1);
INSERT INTO "import_records" VALUES(2,84,1);
INSERT INTO "import_records" VALUES(2,85,1);
INSERT INTO "import_records" VALUES(2,86,1);
INSERT INTO "import_records" VALUES(2,87,1);
INSERT INTO "import_records" VALUES(2,88,1);
INSERT INTO "import_records" VALUES(2,89,1);
INSERT INTO "import_records" VALUES(2,90,1);
INSERT INTO "import_records" VALUES(2,91,1);
INSERT INTO "import_records" VALUES(2,92,1);
INSERT INTO "import_records" VALUES(2,93,1);
INSERT INTO "import_records" VALUES(2,94,1);
INSERT INTO "import_records" VALUES(2,95,1);
INSERT INTO "import_records" VALUES(2,96,1);
INSERT INTO "import_records" VALUES(2,97,1);
INSERT INTO "import_records" VALUES(2,98,1);
INSERT INTO "import_records" VALUES(2,99,1);
INSERT INTO "import_records" VALUES(2,114,3);
INSERT INTO "import_records" VALUES(2,115,3);
INSERT INTO "import_records" VALUES(2,116,5);
INSERT INTO "import_records" VALUES(2,117,5);
INSERT INTO "import_records" VALUES(2,118,5);
INSERT INTO "import_records" VALUES(2,119,5);
INSERT INTO "import_records" VALUES(2,120,5);
INSERT INTO "import_records" VALUES(2,121,5);
INSERT INTO "import_records" VALUES(2,122,5);
INSERT INTO "import_records" VALUES(2,123,5);
INSERT INTO "import_records" VALUES(2,124,5);
INSERT INTO "import_records" VALUES(2,125,5);
INSERT INTO "import_records" VALUES(2,126,5);
INSERT INTO "import_records" VALUES(2,127,5);
CREATE TABLE imports (
	session_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	create_time BIGINT NOT NULL, 
	source TEXT NOT NULL, 
	search_date TEXT NOT NULL, 
	file_name TEXT NOT NULL, 
	format TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	known_studies BOOLEAN NOT NULL, 
	record_count INTEGER NOT NULL, 
	added_count INTEGER NOT NULL, 
	duplicate_count INTEGER NOT NULL, 
	decision_count INTEGER NOT NULL, 
	skipped_count INTEGER NOT NULL, 
	warnings JSON NOT NULL, 
	PRIMARY KEY (session_id, number), 
	FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "imports" VALUES(2,1,1780000060000000,'PubMed','2026-05-01','','','',0,100,100,0,0,0,'[]');
INSERT INTO "imports" VALUES(2,3,1780000240000000,'Embase','','embase.csv','csv','faf018c0e41ed9fb2e330b07d199ecc45687d6f5ab72268d12af3dac8a43d065',0,2,2,1,2,0,'[]');
INSERT INTO "imports" VALUES(2,4,1780000300000000,'Protocol','','','','',1,1,1,0,0,0,'[]');
INSERT INTO "imports" VALUES(2,5,1780001320000000,'PubMed','2026-05-20','','','',0,12,12,0,0,0,'[]');
CREATE TABLE known_studies (
	session_id INTEGER NOT NULL, 
	import_number INTEGER NOT NULL, 
	record_id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	abstract TEXT NOT NULL, 
	keywords JSON NOT NULL, 
	details JSON NOT NULL, 
	PRIMARY KEY (session_id, import_number, record_id), 
	FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "known_studies" VALUES(2,4,'k1','Zinc acetate for the common cold','Zinc shortened colds.','[]','{}');
CREATE TABLE leases (
	session_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	reviewer TEXT NOT NULL, 
	serve_order BIGINT NOT NULL, 
	served_after BIGINT NOT NULL, 
	expire_time BIGINT NOT NULL, 
	score DOUBLE NOT NULL, 
	model TEXT NOT NULL, 
	sampler TEXT NOT NULL, 
	ranking_version BIGINT NOT NULL, 
	PRIMARY KEY (session_id, position, reviewer)
);
INSERT INTO "leases" VALUES(2,3,'cy',1,124,1780003300000000,4.93332564830780029296e-01,'','unfinished',0);
INSERT INTO "leases" VALUES(2,64,'cy',2,124,1780003300000000,0.0,'','sample',0);
INSERT INTO "leases" VALUES(2,10,'cy',3,124,1780003300000000,0.0,'','sample',0);
INSERT INTO "leases" VALUES(2,127,'cy',4,124,1780003300000000,0.0,'','sample',0);
CREATE TABLE outside_scores (
	session_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	score DOUBLE NOT NULL, 
	reasons JSON NOT NULL, 
	PRIMARY KEY (session_id, source, position), 
	FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "outside_scores" VALUES(2,'judge',0,4.0,'["Made up"]');
INSERT INTO "outside_scores" VALUES(2,'judge',1,1.0,'["Made up"]');
INSERT INTO "outside_scores" VALUES(2,'judge',2,2.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',3,7.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',4,4.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',5,0.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',6,1.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',7,2.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',8,7.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',9,4.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',10,0.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',11,1.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',12,6.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',13,3.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',14,4.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',15,4.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',16,1.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',17,6.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',18,3.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',19,4.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',20,0.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',21,1.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',22,2.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',23,3.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',24,4.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',25,0.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',26,5.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',27,2.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',28,3.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',29,8.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',30,0.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',31,1.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',32,6.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',33,3.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',34,8.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',35,0.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',36,1.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',37,2.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',38,3.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',39,4.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',40,0.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',41,1.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',42,2.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',43,3.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',44,4.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',45,0.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',46,1.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',47,2.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',48,7.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',49,8.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',50,0.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',51,1.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',52,2.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',53,3.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',54,4.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',55,4.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',56,1.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',57,6.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',58,3.0,'[]');
INSERT INTO "outside_scores" VALUES(2,'judge',59,4.0,'[]');
CREATE TABLE "priors" (
	tenant TEXT NOT NULL, 
	name TEXT NOT NULL, 
	display_name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	create_time BIGINT NOT NULL, 
	content BLOB, 
	sessions JSON, 
	due_time BIGINT, 
	attempts INTEGER DEFAULT '0' NOT NULL, 
	problem TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (tenant, name)
);
INSERT INTO "priors" VALUES('default','priors/0123456789abcdef0123','Ours','words',1780000000000000,X'80000000000000007B2277656967687473223A7B226474797065223A22463332222C227368617065223A5B35395D2C22646174615F6F666673657473223A5B302C3233365D7D2C22686561646572223A7B226474797065223A225538222C227368617065223A5B3730385D2C22646174615F6F666673657473223A5B3233362C3934345D7D7D20203B0BEABD5C0989BB071455BE3B0BEABD81F2D33E81F2D33E3B0BEABD3B0BEABD5C0989BB16CB0FBC81F2D33E3B0BEABD3B0BEABD071455BE3B0BEABD16CB0FBC89BAEB3CFC2602BCFC2602BC192753BC89BAEB3CFC2602BCFC2602BC192753BC89BAEB3CFC2602BCFC2602BC192753BCFC2602BC89BAEB3CFC2602BCFC2602BC192753BC192753BC89BAEB3CFC2602BCFC2602BC192753BC89BAEB3CFC2602BC7B3A43BD535D9EBD7B3A43BDE7CB303EE7CB303E7B3A43BD7B3A43BD99C062A5E7CB303E7B3A43BD7B3A43BD535D9EBD7B3A43BD99C062A5E7CB303E7B3A43BD81F2D33E5C0989BB3B0BEABD7B22666F726D6174223A22657669736966742D7072696F72222C2276657273696F6E223A312C226B696E64223A22776F726473222C2273657474696E6773223A7B226665617475726573223A5B22616E64222C226174222C226261637465726961222C22656E7A796D6573222C226578657263697365222C2266616C6C73222C22696E222C226C69766572222C226C6F6F6B6564222C226F66222C2270726576656E74222C227368696674222C22736C656570222C22736F696C222C2273746174696E73222C227374756479222C227469746C653A30222C227469746C653A31222C227469746C653A3130222C227469746C653A3131222C227469746C653A3132222C227469746C653A3133222C227469746C653A3134222C227469746C653A3135222C227469746C653A3136222C227469746C653A3137222C227469746C653A3138222C227469746C653A3139222C227469746C653A32222C227469746C653A3230222C227469746C653A3231222C227469746C653A3232222C227469746C653A3233222C227469746C653A33222C227469746C653A34222C227469746C653A35222C227469746C653A36222C227469746C653A37222C227469746C653A38222C227469746C653A39222C227469746C653A616E64222C227469746C653A6261637465726961222C227469746C653A656E7A796D6573222C227469746C653A6578657263697365222C227469746C653A66616C6C73222C227469746C653A696E222C227469746C653A6C69766572222C227469746C653A6F66222C227469746C653A70726576656E74222C227469746C653A7368696674222C227469746C653A736C656570222C227469746C653A736F696C222C227469746C653A73746174696E73222C227469746C653A7374756479222C227469746C653A746F222C227469746C653A776F726B657273222C22746F222C227765222C22776F726B657273225D7D7D',NULL,NULL,0,'');
CREATE TABLE record_states (
	session_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	group_id INTEGER NOT NULL, 
	has_abstract BOOLEAN NOT NULL, 
	withdrawn BOOLEAN NOT NULL, 
	version BIGINT NOT NULL, 
	state SMALLINT NOT NULL, 
	duplicate_of INTEGER, 
	read_order BIGINT NOT NULL, 
	drawn_at BIGINT NOT NULL, 
	served_score DOUBLE, 
	standing JSON NOT NULL, unsourced BOOLEAN DEFAULT 1 NOT NULL, removed BOOLEAN DEFAULT 0 NOT NULL, origins JSON, 
	PRIMARY KEY (session_id, position)
);
INSERT INTO "record_states" VALUES(1,0,0,1,0,3,4,NULL,1,0,NULL,'[["ana",1,false,1]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,1,1,1,0,3,5,NULL,2,0,NULL,'[["ana",2,false,2]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,2,2,1,0,3,5,NULL,3,0,NULL,'[["ana",2,false,3]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,3,3,1,0,3,5,NULL,4,0,NULL,'[["ana",2,false,4]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,4,4,1,0,3,4,NULL,5,0,NULL,'[["ana",1,false,5]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,5,5,1,0,3,5,NULL,6,0,NULL,'[["ana",2,false,6]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,6,6,1,0,3,5,NULL,7,0,NULL,'[["ana",2,false,7]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,7,7,1,0,3,5,NULL,8,0,NULL,'[["ana",2,false,8]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,8,8,1,0,3,4,NULL,9,0,NULL,'[["ana",1,false,9]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,9,9,1,0,3,5,NULL,10,0,NULL,'[["ana",2,false,10]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,10,10,1,0,3,5,NULL,11,0,NULL,'[["ana",2,false,11]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,11,11,1,0,3,5,NULL,12,0,NULL,'[["ana",2,false,12]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,12,12,1,0,3,4,NULL,13,0,NULL,'[["ana",1,false,13]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,13,13,1,0,3,5,NULL,14,0,NULL,'[["ana",2,false,14]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,14,14,1,0,3,5,NULL,15,0,NULL,'[["ana",2,false,15]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,15,15,1,0,3,5,NULL,16,0,NULL,'[["ana",2,false,16]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,16,16,1,0,3,4,NULL,17,0,NULL,'[["ana",1,false,17]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,17,17,1,0,3,5,NULL,18,0,NULL,'[["ana",2,false,18]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,18,18,1,0,3,5,NULL,19,0,NULL,'[["ana",2,false,19]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,19,19,1,0,3,5,NULL,20,0,NULL,'[["ana",2,false,20]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,20,20,1,0,3,4,NULL,21,0,NULL,'[["ana",1,false,21]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,21,21,1,0,3,5,NULL,22,0,NULL,'[["ana",2,false,22]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,22,22,1,0,3,5,NULL,23,0,NULL,'[["ana",2,false,23]]',1,0,NULL);
INSERT INTO "record_states" VALUES(1,23,23,1,0,3,5,NULL,24,0,NULL,'[["ana",2,false,24]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,0,0,1,0,19,4,NULL,50,0,NULL,'[["lead",1,true,50]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,1,1,1,0,31,1,NULL,0,0,NULL,'[["model",2,false,118]]',0,0,'{"118":1}');
INSERT INTO "record_states" VALUES(2,2,2,1,0,27,5,NULL,117,0,NULL,'[["lead",2,true,117]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,3,3,1,0,37,2,NULL,10,0,4.93332564830780029296e-01,'[["ben",1,false,18]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,4,4,1,1,13,7,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,5,5,1,0,32,2,NULL,119,0,NULL,'[["ana",2,false,119]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,6,6,1,0,15,5,NULL,15,0,4.59996879100799560546e-01,'[["ana",2,false,15],["ben",2,false,23]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,7,7,1,0,26,5,NULL,104,0,NULL,'[["lead",2,true,104]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,8,8,1,0,18,4,NULL,42,0,NULL,'[["lead",1,true,42]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,9,9,1,0,18,5,NULL,38,0,NULL,'[["lead",2,true,38]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,10,10,1,0,33,2,NULL,120,0,NULL,'[["ben",4,false,120]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,11,11,1,0,20,5,NULL,62,0,NULL,'[["lead",2,true,62]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,12,12,1,0,15,4,NULL,11,0,4.87577080726623535156e-01,'[["ana",1,false,11],["ben",1,false,19]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,13,13,1,0,21,5,NULL,76,0,NULL,'[["lead",2,true,76]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,14,14,1,0,23,5,NULL,91,0,NULL,'[["lead",2,true,91]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,15,15,1,0,18,4,NULL,46,0,NULL,'[["lead",1,true,46]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,16,16,1,0,2,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,17,17,1,0,15,4,NULL,13,0,4.76485550403594970703e-01,'[["ana",1,false,13],["ben",1,false,21]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,18,18,1,0,25,5,NULL,98,0,NULL,'[["lead",2,true,98]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,19,19,1,0,20,5,NULL,60,0,NULL,'[["lead",2,true,60]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,20,20,1,0,27,5,NULL,116,0,NULL,'[["lead",2,true,116]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,21,21,1,0,2,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,22,22,1,0,26,5,NULL,112,0,NULL,'[["lead",2,true,112]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,23,23,1,0,2,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,24,24,1,0,26,5,NULL,103,0,NULL,'[["lead",2,true,103]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,25,25,1,0,20,5,NULL,66,0,NULL,'[["lead",2,true,66]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,26,26,1,0,17,4,NULL,26,0,7.46437251567840576171e-01,'[["ana",1,false,26],["model",1,false,32]]',0,0,'{"32":1}');
INSERT INTO "record_states" VALUES(2,27,27,1,0,23,5,NULL,88,0,NULL,'[["lead",2,true,88]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,28,28,1,0,22,5,NULL,80,0,NULL,'[["lead",2,true,80]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,29,29,1,0,17,4,NULL,27,0,7.42920637130737304687e-01,'[["ana",1,false,27],["model",1,false,33]]',0,0,'{"33":1}');
INSERT INTO "record_states" VALUES(2,30,30,1,0,25,5,NULL,95,0,NULL,'[["lead",2,true,95]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,31,31,1,0,22,5,NULL,81,0,NULL,'[["lead",2,true,81]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,32,32,1,0,19,4,NULL,54,0,NULL,'[["lead",1,true,54]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,33,33,1,0,15,5,NULL,16,0,4.58883523941040039062e-01,'[["ana",2,false,16],["ben",2,false,24]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,34,34,1,0,17,4,NULL,30,0,7.29692220687866210937e-01,'[["ana",1,false,30],["model",1,false,36]]',0,0,'{"36":1}');
INSERT INTO "record_states" VALUES(2,35,35,1,0,2,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,36,36,1,0,25,5,NULL,102,0,NULL,'[["lead",2,true,102]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,37,37,1,0,23,5,NULL,89,0,NULL,'[["lead",2,true,89]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,38,38,1,0,20,5,NULL,64,0,NULL,'[["lead",2,true,64]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,39,39,1,0,19,5,NULL,51,0,NULL,'[["lead",2,true,51]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,40,40,1,0,2,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,41,41,1,0,26,5,NULL,111,0,NULL,'[["lead",2,true,111]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,42,42,1,0,26,5,NULL,106,0,NULL,'[["lead",2,true,106]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,43,43,1,0,26,5,NULL,109,0,NULL,'[["lead",2,true,109]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,44,44,1,0,20,5,NULL,57,0,NULL,'[["lead",2,true,57]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,45,45,1,0,2,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,46,46,1,0,2,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,47,47,1,0,21,5,NULL,71,0,NULL,'[["lead",2,true,71]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,48,48,1,0,19,4,NULL,48,0,NULL,'[["lead",1,true,48]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,49,49,1,0,18,4,NULL,43,0,NULL,'[["lead",1,true,43]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,50,50,1,0,22,5,NULL,78,0,NULL,'[["lead",2,true,78]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,51,51,1,0,17,5,NULL,28,0,7.42713272571563720703e-01,'[["ana",2,false,28],["model",2,false,34]]',0,0,'{"34":1}');
INSERT INTO "record_states" VALUES(2,52,52,1,0,2,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,53,53,1,0,17,5,NULL,29,0,7.3999601602554321289e-01,'[["ana",2,false,29],["model",2,false,35]]',0,0,'{"35":1}');
INSERT INTO "record_states" VALUES(2,54,54,1,0,20,5,NULL,59,0,NULL,'[["lead",2,true,59]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,55,55,1,0,20,4,NULL,58,0,NULL,'[["lead",1,true,58]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,56,56,1,0,22,5,NULL,77,0,NULL,'[["lead",2,true,77]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,57,57,1,0,17,4,NULL,25,0,0.75506991147995,'[["ana",1,false,25],["model",1,false,31]]',0,0,'{"31":1}');
INSERT INTO "record_states" VALUES(2,58,58,1,0,22,5,NULL,86,0,NULL,'[["lead",2,true,86]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,59,59,1,0,19,5,NULL,55,0,NULL,'[["lead",2,true,55]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,60,60,1,0,20,4,NULL,65,0,NULL,'[["lead",1,true,65]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,61,61,1,0,25,5,NULL,100,0,NULL,'[["lead",2,true,100]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,62,62,1,0,15,4,NULL,12,0,4.79152798652648925781e-01,'[["ana",1,false,12],["ben",1,false,20]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,63,63,1,0,18,4,NULL,39,0,NULL,'[["lead",1,true,39]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,64,64,1,0,2,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,65,65,1,0,27,5,NULL,115,0,NULL,'[["lead",2,true,115]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,66,66,1,0,25,5,NULL,101,0,NULL,'[["lead",2,true,101]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,67,67,1,0,22,5,NULL,85,0,NULL,'[["lead",2,true,85]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,68,68,1,0,20,5,NULL,61,0,NULL,'[["lead",2,true,61]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,69,69,1,0,22,5,NULL,84,0,NULL,'[["lead",2,true,84]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,70,70,1,0,18,5,NULL,40,0,NULL,'[["lead",2,true,40]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,71,71,1,0,26,5,NULL,110,0,NULL,'[["lead",2,true,110]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,72,72,1,0,18,4,NULL,45,0,NULL,'[["lead",1,true,45]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,73,73,1,0,23,5,NULL,87,0,NULL,'[["lead",2,true,87]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,74,74,1,0,26,5,NULL,107,0,NULL,'[["lead",2,true,107]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,75,75,1,0,22,5,NULL,79,0,NULL,'[["lead",2,true,79]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,76,76,1,0,15,5,NULL,14,0,4.63053047657012939453e-01,'[["ana",2,false,14],["ben",2,false,22]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,77,77,1,0,19,4,NULL,53,0,NULL,'[["lead",1,true,53]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,78,78,1,0,27,5,NULL,114,0,NULL,'[["lead",2,true,114]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,79,79,1,0,25,5,NULL,93,0,NULL,'[["lead",2,true,93]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,80,80,1,0,2,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,81,81,1,0,25,5,NULL,96,0,NULL,'[["lead",2,true,96]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,82,82,1,0,21,5,NULL,70,0,NULL,'[["lead",2,true,70]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,83,83,1,0,18,4,NULL,37,0,NULL,'[["lead",1,true,37]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,84,84,1,0,22,5,NULL,82,0,NULL,'[["lead",2,true,82]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,85,85,1,0,26,5,NULL,108,0,NULL,'[["lead",2,true,108]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,86,86,1,0,18,5,NULL,41,0,NULL,'[["lead",2,true,41]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,87,87,1,0,26,5,NULL,105,0,NULL,'[["lead",2,true,105]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,88,88,1,0,21,5,NULL,74,0,NULL,'[["lead",2,true,74]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,89,89,1,0,23,5,NULL,90,0,NULL,'[["lead",2,true,90]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,90,90,1,0,25,5,NULL,94,0,NULL,'[["lead",2,true,94]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,91,91,1,0,21,5,NULL,67,0,NULL,'[["lead",2,true,67]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,92,92,1,0,21,5,NULL,69,0,NULL,'[["lead",2,true,69]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,93,93,1,0,2,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,94,94,1,0,27,5,NULL,113,0,NULL,'[["lead",2,true,113]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,95,95,1,0,19,5,NULL,52,0,NULL,'[["lead",2,true,52]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,96,96,1,0,22,5,NULL,83,0,NULL,'[["lead",2,true,83]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,97,97,1,0,18,4,NULL,44,0,NULL,'[["lead",1,true,44]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,98,98,1,0,23,5,NULL,92,0,NULL,'[["lead",2,true,92]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,99,99,1,0,25,5,NULL,97,0,NULL,'[["lead",2,true,97]]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,100,100,1,0,36,3,NULL,9,0,5.0276666879653930664e-01,'[["ana",1,false,9],["ben",3,false,123]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,101,101,1,0,21,5,NULL,72,0,NULL,'[["lead",2,true,72]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,102,102,1,0,19,4,NULL,47,0,NULL,'[["lead",1,true,47]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,103,103,1,0,21,5,NULL,73,0,NULL,'[["lead",2,true,73]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,104,104,1,0,20,5,NULL,63,0,NULL,'[["lead",2,true,63]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,105,105,1,0,21,5,NULL,75,0,NULL,'[["lead",2,true,75]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,106,106,1,0,19,4,NULL,49,0,NULL,'[["lead",1,true,49]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,107,107,1,0,25,5,NULL,99,0,NULL,'[["lead",2,true,99]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,108,108,1,0,21,5,NULL,68,0,NULL,'[["lead",2,true,68]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,109,109,1,0,19,5,NULL,56,0,NULL,'[["lead",2,true,56]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,110,110,0,0,35,3,NULL,121,0,NULL,'[["ana",1,false,121],["ben",1,false,122]]',1,0,NULL);
INSERT INTO "record_states" VALUES(2,111,111,0,1,8,8,NULL,0,0,NULL,'[]',0,1,NULL);
INSERT INTO "record_states" VALUES(2,112,112,0,1,8,8,NULL,0,0,NULL,'[]',0,1,NULL);
INSERT INTO "record_states" VALUES(2,113,113,0,1,8,8,NULL,0,0,NULL,'[]',0,1,NULL);
INSERT INTO "record_states" VALUES(2,114,110,1,0,35,6,110,3,0,NULL,'[["import",2,true,3]]',0,0,'{"3":2}');
INSERT INTO "record_states" VALUES(2,115,115,1,0,5,5,NULL,4,0,NULL,'[["import",2,true,4]]',0,0,'{"4":2}');
INSERT INTO "record_states" VALUES(2,116,116,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,117,117,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,118,118,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,119,119,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,120,120,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,121,121,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,122,122,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,123,123,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,124,124,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,125,125,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,126,126,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
INSERT INTO "record_states" VALUES(2,127,127,1,0,29,1,NULL,0,0,NULL,'[]',0,0,NULL);
CREATE TABLE records (
	session_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	record_id TEXT NOT NULL, 
	text_version BIGINT NOT NULL, 
	title TEXT NOT NULL, 
	abstract TEXT NOT NULL, 
	keywords JSON NOT NULL, 
	details JSON NOT NULL, former_id TEXT, 
	PRIMARY KEY (session_id, position)
);
INSERT INTO "records" VALUES(1,0,'r0',2,'Study 0 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,1,'r1',2,'Study 1 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,2,'r2',2,'Study 2 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,3,'r3',2,'Study 3 of soil bacteria','We looked at soil bacteria.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,4,'r4',2,'Study 4 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,5,'r5',2,'Study 5 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,6,'r6',2,'Study 6 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,7,'r7',2,'Study 7 of soil bacteria','We looked at soil bacteria.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,8,'r8',2,'Study 8 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,9,'r9',2,'Study 9 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,10,'r10',2,'Study 10 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,11,'r11',2,'Study 11 of soil bacteria','We looked at soil bacteria.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,12,'r12',2,'Study 12 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,13,'r13',2,'Study 13 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,14,'r14',2,'Study 14 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,15,'r15',2,'Study 15 of soil bacteria','We looked at soil bacteria.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,16,'r16',2,'Study 16 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,17,'r17',2,'Study 17 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,18,'r18',2,'Study 18 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,19,'r19',2,'Study 19 of soil bacteria','We looked at soil bacteria.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,20,'r20',2,'Study 20 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,21,'r21',2,'Study 21 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,22,'r22',2,'Study 22 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}',NULL);
INSERT INTO "records" VALUES(1,23,'r23',2,'Study 23 of soil bacteria','We looked at soil bacteria.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,0,'r0',2,'A study of casting and fracture, number 0','We looked at the sneezing, rhinovirus, kidney, asthma, rhinovirus, asthma, lozenges, dialysis, fracture, cough of these sample cohort outcome clinic.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,1,'r1',2,'A study of retina and asthma, number 1','We looked at the kidney, ligament, inhaler, dialysis, asthma, fracture, kidney, tibia, retina, sneezing of these measured cohort outcome hospital.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,2,'r2',2,'A study of retina and fracture, number 2','We looked at the insulin, inhaler, kidney, tibia, fracture, asthma, asthma, asthma, inhaler, insulin of these sample measured reported patients.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,3,'r3',2,'A study of sneezing and lozenges, number 3','We looked at the cough, zinc, colds, ligament, kidney, colds, zinc, cough, retina, zinc of these dose sample outcome measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,4,'r4',2,'A study of casting and insulin, number 4','We looked at the sneezing, zinc, insulin, casting, tibia, casting, insulin, tibia, insulin, retina of these baseline hospital cohort patients.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,5,'r5',2,'A study of retina and ligament, number 5','We looked at the insulin, asthma, inhaler, fracture, kidney, tibia, asthma, asthma, asthma, asthma of these sample patients adults weeks.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,6,'r6',2,'A study of kidney and colds, number 6','We looked at the ligament, insulin, zinc, insulin, kidney, tibia, zinc, ligament, inhaler, inhaler of these measured patients adults dose.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,7,'r7',2,'A study of ligament and kidney, number 7','We looked at the dialysis, sneezing, asthma, retina, kidney, fracture, retina, inhaler, retina, insulin of these sample cohort adults measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,8,'r8',2,'A study of sneezing and cough, number 8','We looked at the sneezing, lozenges, cough, colds, insulin, colds, lozenges, inhaler, dialysis, cough of these cohort weeks patients adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,9,'r9',2,'A study of lozenges and retina, number 9','We looked at the cough, kidney, cough, casting, retina, inhaler, casting, insulin, zinc, fracture of these reported sample patients cohort.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,10,'r10',2,'A study of fracture and inhaler, number 10','We looked at the casting, ligament, casting, kidney, asthma, insulin, dialysis, ligament, fracture, colds of these hospital reported weeks baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,11,'r11',2,'A study of kidney and colds, number 11','We looked at the dialysis, lozenges, asthma, dialysis, insulin, ligament, ligament, insulin, rhinovirus, cough of these sample weeks dose adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,12,'r12',2,'A study of fracture and colds, number 12','We looked at the inhaler, insulin, zinc, cough, casting, zinc, kidney, cough, casting, zinc of these clinic weeks baseline reported.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,13,'r13',2,'A study of tibia and colds, number 13','We looked at the sneezing, tibia, retina, asthma, inhaler, ligament, fracture, inhaler, asthma, ligament of these outcome clinic adults measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,14,'r14',2,'A study of ligament and casting, number 14','We looked at the dialysis, asthma, dialysis, dialysis, colds, dialysis, sneezing, inhaler, sneezing, tibia of these reported outcome sample clinic.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,15,'r15',2,'A study of insulin and rhinovirus, number 15','We looked at the zinc, zinc, colds, sneezing, ligament, rhinovirus, ligament, retina, insulin, ligament of these patients cohort measured weeks.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,16,'r16',2,'A study of ligament and insulin, number 16','We looked at the retina, dialysis, casting, asthma, tibia, kidney, inhaler, fracture, kidney, retina of these adults measured outcome sample.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,17,'r17',2,'A study of fracture and zinc, number 17','We looked at the casting, zinc, tibia, inhaler, casting, lozenges, kidney, kidney, colds, cough of these baseline dose cohort adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,18,'r18',2,'A study of kidney and insulin, number 18','We looked at the kidney, fracture, asthma, fracture, cough, insulin, insulin, ligament, inhaler, dialysis of these outcome measured weeks baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,19,'r19',2,'A study of casting and inhaler, number 19','We looked at the ligament, casting, fracture, sneezing, colds, tibia, colds, insulin, retina, retina of these patients cohort baseline reported.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,20,'r20',2,'A study of asthma and inhaler, number 20','We looked at the kidney, asthma, colds, asthma, dialysis, asthma, insulin, dialysis, asthma, asthma of these patients sample adults reported.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,21,'r21',2,'A study of retina and inhaler, number 21','We looked at the casting, ligament, insulin, kidney, tibia, kidney, tibia, inhaler, colds, kidney of these sample measured clinic outcome.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,22,'r22',2,'A study of insulin and dialysis, number 22','We looked at the insulin, inhaler, retina, rhinovirus, cough, tibia, kidney, insulin, ligament, ligament of these weeks clinic cohort reported.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,23,'r23',2,'A study of asthma and dialysis, number 23','We looked at the fracture, asthma, inhaler, kidney, tibia, insulin, retina, insulin, ligament, fracture of these reported adults weeks sample.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,24,'r24',2,'A study of ligament and ligament, number 24','We looked at the sneezing, inhaler, tibia, insulin, tibia, tibia, dialysis, kidney, ligament, insulin of these cohort hospital dose adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,25,'r25',2,'A study of casting and fracture, number 25','We looked at the cough, lozenges, dialysis, inhaler, insulin, sneezing, ligament, dialysis, tibia, ligament of these clinic baseline measured adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,26,'r26',2,'A study of sneezing and rhinovirus, number 26','We looked at the ligament, fracture, zinc, retina, inhaler, lozenges, sneezing, zinc, lozenges, asthma of these patients reported adults clinic.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,27,'r27',2,'A study of dialysis and insulin, number 27','We looked at the fracture, asthma, fracture, casting, ligament, sneezing, insulin, ligament, kidney, insulin of these clinic sample dose reported.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,28,'r28',2,'A study of cough and kidney, number 28','We looked at the asthma, fracture, asthma, ligament, asthma, casting, inhaler, casting, casting, ligament of these adults patients sample cohort.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,29,'r29',2,'A study of asthma and colds, number 29','We looked at the colds, cough, sneezing, rhinovirus, dialysis, cough, colds, casting, rhinovirus, colds of these weeks outcome clinic adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,30,'r30',2,'A study of insulin and lozenges, number 30','We looked at the ligament, retina, kidney, inhaler, tibia, dialysis, asthma, inhaler, asthma, colds of these hospital outcome dose weeks.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,31,'r31',2,'A study of retina and colds, number 31','We looked at the casting, sneezing, kidney, retina, asthma, asthma, retina, retina, inhaler, colds of these baseline hospital weeks adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,32,'r32',2,'A study of casting and fracture, number 32','We looked at the cough, colds, inhaler, retina, retina, rhinovirus, retina, lozenges, colds, inhaler of these outcome cohort hospital adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,33,'r33',2,'A study of inhaler and zinc, number 33','We looked at the insulin, ligament, inhaler, casting, ligament, tibia, kidney, colds, dialysis, insulin of these dose hospital reported baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,34,'r34',2,'A study of ligament and sneezing, number 34','We looked at the lozenges, casting, insulin, zinc, kidney, rhinovirus, cough, inhaler, fracture, rhinovirus of these patients dose clinic hospital.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,35,'r35',2,'A study of insulin and retina, number 35','We looked at the asthma, asthma, kidney, asthma, inhaler, insulin, dialysis, asthma, tibia, fracture of these adults sample reported patients.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,36,'r36',2,'A study of kidney and fracture, number 36','We looked at the casting, kidney, insulin, retina, dialysis, kidney, casting, tibia, fracture, insulin of these weeks outcome reported clinic.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,37,'r37',2,'A study of kidney and asthma, number 37','We looked at the kidney, kidney, dialysis, dialysis, kidney, casting, lozenges, ligament, casting, dialysis of these cohort adults outcome patients.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,38,'r38',2,'A study of cough and fracture, number 38','We looked at the asthma, fracture, casting, kidney, casting, insulin, fracture, casting, casting, insulin of these sample measured baseline adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,39,'r39',2,'A study of rhinovirus and rhinovirus, number 39','We looked at the ligament, insulin, asthma, dialysis, asthma, inhaler, dialysis, sneezing, insulin, sneezing of these baseline clinic cohort dose.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,40,'r40',2,'A study of insulin and kidney, number 40','We looked at the insulin, asthma, fracture, inhaler, kidney, dialysis, insulin, dialysis, dialysis, tibia of these reported outcome hospital baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,41,'r41',2,'A study of fracture and asthma, number 41','We looked at the ligament, dialysis, casting, tibia, ligament, cough, fracture, casting, ligament, insulin of these adults weeks patients reported.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,42,'r42',2,'A study of inhaler and ligament, number 42','We looked at the retina, asthma, casting, tibia, lozenges, fracture, casting, casting, ligament, fracture of these weeks patients cohort outcome.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,43,'r43',2,'A study of retina and ligament, number 43','We looked at the colds, asthma, casting, tibia, insulin, inhaler, asthma, kidney, kidney, ligament of these sample clinic measured outcome.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,44,'r44',2,'A study of cough and lozenges, number 44','We looked at the kidney, fracture, insulin, insulin, kidney, retina, cough, asthma, asthma, fracture of these reported clinic baseline outcome.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,45,'r45',2,'A study of inhaler and ligament, number 45','We looked at the retina, insulin, kidney, kidney, cough, insulin, inhaler, asthma, tibia, asthma of these cohort baseline patients adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,46,'r46',2,'A study of kidney and retina, number 46','We looked at the inhaler, casting, fracture, fracture, casting, asthma, retina, inhaler, retina, ligament of these reported dose cohort measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,47,'r47',2,'A study of tibia and zinc, number 47','We looked at the retina, retina, fracture, kidney, insulin, retina, ligament, asthma, retina, asthma of these outcome measured baseline weeks.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,48,'r48',2,'A study of casting and fracture, number 48','We looked at the lozenges, lozenges, lozenges, colds, retina, dialysis, retina, sneezing, ligament, rhinovirus of these measured cohort reported baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,49,'r49',2,'A study of tibia and rhinovirus, number 49','We looked at the zinc, tibia, rhinovirus, insulin, tibia, casting, fracture, sneezing, ligament, rhinovirus of these patients measured dose adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,50,'r50',2,'A study of tibia and ligament, number 50','We looked at the cough, tibia, inhaler, lozenges, fracture, ligament, inhaler, asthma, rhinovirus, casting of these reported sample patients adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,51,'r51',2,'A study of zinc and dialysis, number 51','We looked at the cough, fracture, colds, kidney, tibia, retina, dialysis, kidney, kidney, ligament of these baseline clinic weeks outcome.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,52,'r52',2,'A study of insulin and inhaler, number 52','We looked at the colds, tibia, insulin, insulin, fracture, tibia, ligament, inhaler, ligament, ligament of these reported outcome measured baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,53,'r53',2,'A study of ligament and zinc, number 53','We looked at the fracture, rhinovirus, tibia, tibia, asthma, lozenges, tibia, kidney, tibia, tibia of these weeks baseline measured clinic.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,54,'r54',2,'A study of colds and dialysis, number 54','We looked at the cough, inhaler, dialysis, fracture, colds, tibia, casting, rhinovirus, ligament, asthma of these measured adults cohort dose.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,55,'r55',2,'A study of kidney and asthma, number 55','We looked at the sneezing, fracture, ligament, inhaler, rhinovirus, lozenges, sneezing, sneezing, asthma, rhinovirus of these clinic sample adults reported.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,56,'r56',2,'A study of casting and tibia, number 56','We looked at the fracture, fracture, kidney, asthma, retina, casting, sneezing, rhinovirus, ligament, inhaler of these measured dose hospital adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,57,'r57',2,'A study of lozenges and sneezing, number 57','We looked at the casting, zinc, cough, lozenges, insulin, cough, cough, rhinovirus, inhaler, kidney of these clinic weeks baseline patients.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,58,'r58',2,'A study of dialysis and colds, number 58','We looked at the retina, inhaler, insulin, cough, retina, asthma, inhaler, fracture, fracture, colds of these weeks hospital measured patients.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,59,'r59',2,'A study of inhaler and sneezing, number 59','We looked at the cough, asthma, asthma, lozenges, retina, inhaler, casting, asthma, retina, insulin of these reported weeks patients cohort.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,60,'r60',2,'A study of ligament and insulin, number 60','We looked at the kidney, inhaler, casting, lozenges, insulin, lozenges, sneezing, ligament, colds, fracture of these hospital measured clinic dose.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,61,'r61',2,'A study of casting and retina, number 61','We looked at the asthma, dialysis, fracture, colds, tibia, fracture, asthma, ligament, inhaler, inhaler of these measured cohort clinic baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,62,'r62',2,'A study of zinc and rhinovirus, number 62','We looked at the cough, ligament, fracture, rhinovirus, colds, fracture, zinc, lozenges, cough, rhinovirus of these clinic dose baseline measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,63,'r63',2,'A study of rhinovirus and casting, number 63','We looked at the lozenges, cough, cough, rhinovirus, rhinovirus, zinc, inhaler, kidney, inhaler, zinc of these sample adults dose measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,64,'r64',2,'A study of inhaler and asthma, number 64','We looked at the dialysis, inhaler, dialysis, tibia, asthma, kidney, insulin, fracture, fracture, dialysis of these weeks dose measured baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,65,'r65',2,'A study of dialysis and tibia, number 65','We looked at the kidney, zinc, fracture, asthma, insulin, retina, inhaler, fracture, casting, casting of these outcome clinic adults weeks.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,66,'r66',2,'A study of tibia and asthma, number 66','We looked at the retina, kidney, asthma, casting, kidney, inhaler, lozenges, ligament, kidney, tibia of these hospital clinic weeks patients.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,67,'r67',2,'A study of insulin and tibia, number 67','We looked at the fracture, kidney, asthma, inhaler, sneezing, asthma, kidney, colds, dialysis, lozenges of these reported sample clinic adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,68,'r68',2,'A study of ligament and cough, number 68','We looked at the asthma, insulin, casting, fracture, fracture, zinc, colds, fracture, asthma, ligament of these clinic hospital reported measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,69,'r69',2,'A study of ligament and kidney, number 69','We looked at the ligament, dialysis, colds, fracture, asthma, tibia, tibia, casting, colds, tibia of these cohort baseline outcome dose.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,70,'r70',2,'A study of colds and fracture, number 70','We looked at the dialysis, ligament, casting, zinc, casting, sneezing, insulin, asthma, ligament, insulin of these dose weeks sample reported.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,71,'r71',2,'A study of inhaler and kidney, number 71','We looked at the lozenges, dialysis, tibia, casting, kidney, asthma, retina, retina, retina, kidney of these baseline measured patients weeks.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,72,'r72',2,'A study of lozenges and lozenges, number 72','We looked at the tibia, sneezing, tibia, cough, colds, tibia, rhinovirus, rhinovirus, colds, casting of these outcome sample weeks cohort.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,73,'r73',2,'A study of dialysis and fracture, number 73','We looked at the ligament, retina, retina, asthma, retina, casting, kidney, colds, ligament, colds of these weeks reported adults dose.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,74,'r74',2,'A study of fracture and insulin, number 74','We looked at the fracture, tibia, asthma, tibia, casting, asthma, asthma, asthma, dialysis, dialysis of these outcome measured weeks dose.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,75,'r75',2,'A study of casting and ligament, number 75','We looked at the tibia, fracture, retina, retina, lozenges, ligament, sneezing, inhaler, inhaler, fracture of these dose weeks baseline measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,76,'r76',2,'A study of zinc and dialysis, number 76','We looked at the tibia, asthma, inhaler, insulin, inhaler, colds, casting, retina, lozenges, ligament of these weeks clinic sample reported.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,77,'r77',2,'A study of kidney and insulin, number 77','We looked at the colds, rhinovirus, cough, colds, inhaler, colds, tibia, colds, colds, cough of these hospital dose adults baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,78,'r78',2,'A study of dialysis and ligament, number 78','We looked at the sneezing, casting, cough, dialysis, asthma, inhaler, kidney, cough, dialysis, inhaler of these weeks patients hospital reported.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,79,'r79',2,'A study of asthma and casting, number 79','We looked at the retina, tibia, fracture, inhaler, tibia, dialysis, lozenges, inhaler, sneezing, ligament of these adults baseline cohort weeks.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,80,'r80',2,'A study of tibia and tibia, number 80','We looked at the inhaler, ligament, kidney, asthma, tibia, asthma, inhaler, ligament, tibia, retina of these cohort adults sample measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,81,'r81',2,'A study of inhaler and dialysis, number 81','We looked at the dialysis, ligament, sneezing, cough, dialysis, dialysis, inhaler, lozenges, inhaler, kidney of these clinic weeks outcome hospital.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,82,'r82',2,'A study of fracture and casting, number 82','We looked at the asthma, retina, casting, dialysis, kidney, asthma, rhinovirus, kidney, inhaler, dialysis of these measured outcome weeks sample.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,83,'r83',2,'A study of lozenges and ligament, number 83','We looked at the ligament, tibia, zinc, rhinovirus, colds, insulin, rhinovirus, rhinovirus, sneezing, cough of these adults weeks clinic outcome.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,84,'r84',2,'A study of lozenges and dialysis, number 84','We looked at the zinc, retina, dialysis, asthma, retina, retina, dialysis, kidney, ligament, asthma of these dose reported hospital patients.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,85,'r85',2,'A study of inhaler and retina, number 85','We looked at the fracture, retina, kidney, insulin, retina, kidney, tibia, sneezing, retina, inhaler of these dose hospital cohort weeks.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,86,'r86',2,'A study of insulin and zinc, number 86','We looked at the casting, tibia, sneezing, tibia, tibia, retina, asthma, ligament, tibia, tibia of these outcome cohort baseline measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,87,'r87',2,'A study of tibia and inhaler, number 87','We looked at the retina, fracture, tibia, dialysis, fracture, casting, dialysis, tibia, tibia, retina of these cohort adults baseline patients.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,88,'r88',2,'A study of ligament and ligament, number 88','We looked at the fracture, insulin, cough, casting, casting, retina, sneezing, inhaler, dialysis, tibia of these adults weeks sample hospital.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,89,'r89',2,'A study of retina and ligament, number 89','We looked at the tibia, fracture, kidney, inhaler, casting, cough, rhinovirus, insulin, ligament, retina of these adults weeks reported patients.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,90,'r90',2,'A study of tibia and asthma, number 90','We looked at the fracture, ligament, casting, tibia, retina, insulin, sneezing, zinc, inhaler, dialysis of these measured reported hospital cohort.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,91,'r91',2,'A study of kidney and asthma, number 91','We looked at the ligament, asthma, retina, casting, inhaler, retina, colds, lozenges, sneezing, fracture of these measured adults dose cohort.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,92,'r92',2,'A study of inhaler and rhinovirus, number 92','We looked at the kidney, inhaler, cough, ligament, retina, dialysis, fracture, tibia, dialysis, inhaler of these reported outcome weeks measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,93,'r93',2,'A study of kidney and kidney, number 93','We looked at the asthma, dialysis, ligament, casting, dialysis, casting, insulin, insulin, asthma, tibia of these cohort measured outcome baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,94,'r94',2,'A study of dialysis and inhaler, number 94','We looked at the asthma, fracture, insulin, casting, insulin, colds, asthma, inhaler, casting, inhaler of these reported sample hospital baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,95,'r95',2,'A study of rhinovirus and inhaler, number 95','We looked at the fracture, fracture, fracture, cough, ligament, tibia, ligament, colds, inhaler, inhaler of these outcome clinic reported dose.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,96,'r96',2,'A study of cough and fracture, number 96','We looked at the insulin, kidney, casting, fracture, kidney, kidney, retina, tibia, ligament, fracture of these weeks cohort baseline hospital.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,97,'r97',2,'A study of ligament and sneezing, number 97','We looked at the asthma, rhinovirus, inhaler, colds, sneezing, lozenges, kidney, kidney, zinc, rhinovirus of these sample cohort clinic adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,98,'r98',2,'A study of retina and lozenges, number 98','We looked at the casting, retina, inhaler, inhaler, asthma, fracture, tibia, fracture, inhaler, casting of these dose reported clinic baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,99,'r99',2,'A study of insulin and casting, number 99','We looked at the tibia, asthma, fracture, casting, dialysis, casting, casting, kidney, cough, asthma of these adults baseline dose measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,100,'r100',3,'A study of zinc and zinc, number 100','We looked at the zinc, casting, zinc, zinc, zinc, retina, cough, colds, tibia, retina of these measured dose weeks sample.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,101,'r101',3,'A study of ligament and insulin, number 101','We looked at the retina, inhaler, rhinovirus, ligament, ligament, casting, ligament, asthma, inhaler, rhinovirus of these hospital dose outcome patients.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,102,'r102',3,'A study of rhinovirus and insulin, number 102','We looked at the insulin, sneezing, zinc, lozenges, rhinovirus, asthma, cough, dialysis, zinc, lozenges of these clinic dose measured hospital.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,103,'r103',3,'A study of insulin and insulin, number 103','We looked at the fracture, dialysis, zinc, insulin, sneezing, ligament, sneezing, inhaler, fracture, fracture of these measured dose baseline outcome.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,104,'r104',3,'A study of fracture and casting, number 104','We looked at the lozenges, inhaler, cough, kidney, colds, asthma, kidney, asthma, casting, dialysis of these reported adults outcome dose.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,105,'r105',3,'A study of asthma and colds, number 105','We looked at the retina, kidney, inhaler, asthma, casting, fracture, kidney, asthma, fracture, insulin of these hospital adults clinic measured.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,106,'r106',3,'A study of cough and cough, number 106','We looked at the cough, ligament, rhinovirus, sneezing, insulin, zinc, fracture, kidney, lozenges, ligament of these reported baseline cohort adults.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,107,'r107',3,'A study of casting and asthma, number 107','We looked at the asthma, kidney, inhaler, dialysis, kidney, inhaler, inhaler, tibia, inhaler, retina of these cohort patients adults baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,108,'r108',3,'A study of rhinovirus and ligament, number 108','We looked at the asthma, colds, insulin, asthma, retina, tibia, insulin, ligament, kidney, cough of these clinic cohort hospital reported.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,109,'r109',3,'A study of zinc and asthma, number 109','We looked at the ligament, casting, retina, dialysis, dialysis, casting, inhaler, sneezing, zinc, insulin of these clinic outcome measured baseline.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,110,'bare',3,'Zinc lozenges to shorten colds among older adults at home','','[]','{"year":"2020","doi":"10.5555/made-up.1"}',NULL);
INSERT INTO "records" VALUES(2,111,'5cd05a0e4438ecc9d9d3bd2695b92d92',8,'','','[]','{}','w1');
INSERT INTO "records" VALUES(2,112,'80cece8347230294e91a9bf5a7b5a2b0',8,'','','[]','{}','w2');
INSERT INTO "records" VALUES(2,113,'a48b495216b14048ed09010107ae6479',8,'','','[]','{}','w3');
INSERT INTO "records" VALUES(2,114,'full',5,'Zinc lozenges to shorten colds among older adults at home','A trial of zinc for the colds of adults.','[]','{"year":"2020","doi":"10.5555/made-up.1"}',NULL);
INSERT INTO "records" VALUES(2,115,'e2',5,'Casting a broken tibia','We cast the broken bones of these adults.','[]','{"year":"2019"}',NULL);
INSERT INTO "records" VALUES(2,116,'r200',29,'Study 200 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,117,'r201',29,'Study 201 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,118,'r202',29,'Study 202 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,119,'r203',29,'Study 203 of soil bacteria','We looked at soil bacteria.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,120,'r204',29,'Study 204 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,121,'r205',29,'Study 205 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,122,'r206',29,'Study 206 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,123,'r207',29,'Study 207 of soil bacteria','We looked at soil bacteria.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,124,'r208',29,'Study 208 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,125,'r209',29,'Study 209 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,126,'r210',29,'Study 210 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}',NULL);
INSERT INTO "records" VALUES(2,127,'r211',29,'Study 211 of soil bacteria','We looked at soil bacteria.','[]','{}',NULL);
CREATE TABLE requests (
	tenant TEXT NOT NULL, 
	request_id TEXT NOT NULL, 
	session_id INTEGER, 
	fingerprint BLOB NOT NULL, 
	response BLOB NOT NULL, 
	create_time BIGINT NOT NULL, 
	PRIMARY KEY (tenant, request_id)
);
INSERT INTO "requests" VALUES('default','a58554d74dcf46549ed86e10c9cef0a8',1,X'9C64DA4503C55C001A0C99C64232628B2AEF793E397D7EDE1E2A224CD5811F89',X'0A1173657373696F6E732F66696E69736865641A177A696E63206C6F7A656E67657320666F7220636F6C64732A05776F726473320040014A0308880E51666666666666EE3F59666666666666EE3F68017A060880CAE2D0068201060880CAE2D006',1798766003361088);
INSERT INTO "requests" VALUES('default','12762c6c5e7b4c71b35fbbd342c8d39f',1,X'2DFE9E2F181BD0F09915922737CF5E90D83AAC1085005A3B826899B0BE926DFD',X'08182002321B73657373696F6E732F66696E69736865642F696D706F7274732F30',1798766003432785);
INSERT INTO "requests" VALUES('default','7352073684de4b7b9782111e52c706a1',1,X'35042656D6A3478E35669AFC523167510204F6150BC833747B2A0BF1F5071D87',X'0803',1798766003508780);
INSERT INTO "requests" VALUES('default','bdb26bbde3ca4a80af70c9a0db362232',NULL,X'75DE22CE0ABDF503110F081B144ACACD5619931BD8F71601FBA7890146E8FA34',X'0A1B7072696F72732F303132333435363738396162636465663031323312044F7572731A05776F72647322060880CAE2D006',1798766003555860);
INSERT INTO "requests" VALUES('default','48319d332e474cdc901d58697509d0e6',2,X'7458D5796A7DB2E6999961C315587787263E7AF030ECB3B98DAF818210D17449',X'0A0D73657373696F6E732F7A696E631A0F446F6573207A696E632068656C703F2206547269616C732A05776F726473321D321B7072696F72732F3031323334353637383961626364656630313233380340024A0308880E51666666666666EE3F59666666666666EE3F600168017A0608BCCAE2D00682010608BCCAE2D0068A0102656E9A010B57726F6E6720746F706963',1798766003583099);
INSERT INTO "requests" VALUES('default','f5c23549ad594bfab16625b8bf2c162c',2,X'CA104ECE9D33C6313C70B134EC0C034B8DA7D1CDED319594CB17380C15F04CA7',X'08642002321773657373696F6E732F7A696E632F696D706F7274732F31',1798766003669708);
INSERT INTO "requests" VALUES('default','54474e49e47440748e236794882692c5',2,X'C6A203F74643222F244B80DCC33B03AFC27906055332657BAC192BDF6307BF81',X'080B2003321773657373696F6E732F7A696E632F696D706F7274732F30',1798766003691536);
INSERT INTO "requests" VALUES('default','7ef866cec3dd4757b9974f208da82bb8',2,X'F9FB2A4005CC4FA09612860A041640514615F705BF9A3DF6A0EB841EED5F0FB5',X'0A0363737610032802425654686520686561646572206E616D6573206E6F20636F6C756D6E206F66206162737472616374732E204966207468657265206973206F6E652C2068656164206974202761627374726163742720286C696E652031292E4804521773657373696F6E732F7A696E632F696D706F7274732F32',1798766003745285);
INSERT INTO "requests" VALUES('default','fdc6b9a08d1c4aeaa400a02af59a1be1',2,X'138F54CC7A31214DEBB46E54DB9BD087FA1EDC42ECA7360118B884D3637EB570',X'0A036373761002200128024805521773657373696F6E732F7A696E632F696D706F7274732F33',1798766003796395);
INSERT INTO "requests" VALUES('default','d563bfcce1b945f991ca33a8fbcb97df',2,X'E58DD9DA5536F506373909E2269191D9F95E94AE9E3C0656A7DF0EABAABD73A6',X'08012006321773657373696F6E732F7A696E632F696D706F7274732F34',1798766003829093);
INSERT INTO "requests" VALUES('default','635042e0817549c58e39cc0719dce651',2,X'B7964EDCA8F4C68FCA0616E6F530954F331EC44C1DDE825627E61423B83141F0',X'0807',1798766003854148);
INSERT INTO "requests" VALUES('default','a08d1859baf443c28b1ae7b352db5d9f',2,X'779EBBBE42AACACA4461EFBE45278FFC53D863E44819EE89578C50F68FAF0EA4',X'08031808',1798766003928214);
INSERT INTO "requests" VALUES('default','77c1a6c921bd4cbc84c0cde9dd93df05',2,X'BD2DE75F75396DE633854F243404EF538BF44037A09F16DF55DE3EF2ECCDD012',X'0A0D73657373696F6E732F7A696E631A177A696E63206C6F7A656E67657320666F7220636F6C64732206547269616C732A05776F726473321D321B7072696F72732F3031323334353637383961626364656630313233380340024A0308880E51666666666666EE3F59666666666666EE3F6001680970717A0608BCCAE2D00682010608E8CCE2D0068A0102656E9A010B57726F6E6720746F706963A00108',1798766003950200);
INSERT INTO "requests" VALUES('default','c7dddfc49aeb4f51bb1362ade492a75e',2,X'AC35EB283A900FA1DDA10A42F3B59C34DF4BC9A44FBCBDA6AD36CE15739EAEB4',X'080A',1798766003994421);
INSERT INTO "requests" VALUES('default','82c2852c76794bba94774dc3f3558c13',2,X'93A3DFDC8ED798AFF30B1A16DFE48709C61596CCAB5E0351F902EB51BB6277BC',X'080B12027231',1798766004015721);
INSERT INTO "requests" VALUES('default','94b4c8703a344ffc81f4a6bd53784e65',2,X'DC1F43491CEDC5C8F312B268FBECA450C5CCA8E94CCFA4C1C1A667D77090ABF8',X'080C',1798766004038411);
INSERT INTO "requests" VALUES('default','0314c490832e448e9d7f77dc17dc1bd5',2,X'59C406472AF58976324269B1DFBECE9C5A1A800307F753F12C13D130D847697F',X'080D',1798766004062123);
INSERT INTO "requests" VALUES('default','5f28641003874cb092faa11cc2d82f55',2,X'8760B8386DAA1E8540D7B7B322B84A433A26081E093FBE6813FC0EFAF52174FE',X'080E',1798766004154280);
INSERT INTO "requests" VALUES('default','919a569d6aff49a9a689a0a97f407ba3',2,X'597B2EA8313CA061B317442E16C7161E448ED918CA59E8B95A00F1CC4E0C2659',X'080F',1798766004189163);
INSERT INTO "requests" VALUES('default','05728ee9015b4246b96eaaaf8d776a33',2,X'A5239F3DAB576DF706A437A611F1DC0CA6A5715F5044B21D844C734097F39E37',X'0810',1798766004233689);
INSERT INTO "requests" VALUES('default','3a2cd80ea6c04e0d89c0ce43d9162028',2,X'5BB1F9AF8D861E218DD3C68237F382BB3DDD30270FD8CFAD8F51E89109A99C1F',X'0811',1798766004239467);
INSERT INTO "requests" VALUES('default','7df8e7fc546847d7b6e1b18a15aab71a',2,X'072336D5A2DFB658709D47D9588EE8D65A0968CABF98AECC4AFC8A0F1AE259A0',X'0812',1798766005480299);
INSERT INTO "requests" VALUES('default','60266c022c264a33970cf27a66756f98',2,X'AB34377A1A5ACC07E2490724E9E377A49693C0ACFA2A655865F4AB272544C5F4',X'0813',1798766007928482);
INSERT INTO "requests" VALUES('default','5ec7c6e0835e41e8afe5b7f2e041d711',2,X'12EB3D5F641BE6F3B902EFFB487A08AEB10AB9DB16F7695C25FCAB16B2AC8B37',X'0814',1798766007993854);
INSERT INTO "requests" VALUES('default','ea06d83bb2b74eafab6f1e9c5c3d6977',2,X'14D00763EA7650EFBD3EF6DE4BC50CAEAD85EF06E78A59A76AADB74DC9793B30',X'0815',1798766008093353);
INSERT INTO "requests" VALUES('default','2ac3fe49b3c7459cae1e8b8c778b2882',2,X'43770FA03F6C51B59EEDF93C7769A30D1D45E47AB5560E33819B264B0C48359C',X'0816',1798766008139971);
INSERT INTO "requests" VALUES('default','bd9b48e029da4efebb659944a6a77a22',2,X'760A1D5107AB81E264F730F660242D5A9510516EACC9B2AB1A8AEF7F46749B82',X'0817',1798766008195962);
INSERT INTO "requests" VALUES('default','9b1db80555a0465b86174d9753cb59ae',2,X'77A200BFB3086906A795B1A91D35FCFACF9FA072BFD6D55997BB1D63BDF64681',X'0A1573657373696F6E732F7A696E632F73746F70732F31129404496E20616C6C2C203732206F6620313131207265636F72647320776572652073637265656E656420616E6420323420696E636C756465642C206E6F7420636F756E74696E672031206475706C696361746520616E6420312077697468647261776E207265636F72642E2041207265706C6179206F66207468652073637265656E696E67207769746820657669736966742773206D6F64656C2027776F726473272064726577203731207265636F7264732C20616C6C206F6620776869636820776572652073637265656E65642E20546865206D6F64656C20616C736F2077656967686564206F7574736964652073636F7265732066726F6D20276A75646765272C206465636C6172656420746F2068617665207365656E206E6F20766F74652E204F6E2074686174206F726465722C2065766973696674277320656D7069726963616C2072756C652C2063616C69627261746564206F6E2035352066696E697368656420726576696577732C2072656A656374656420746865206879706F746865736973207468617420726563616C6C207761732062656C6F77203935252C20776974682039352520636F6E666964656E6365202870203D20302E30333537292E20466F722036206F66207468652073637265656E6564207265636F7264732C2061206D616368696E65277320766F74652073746F6F6420696E20666F722061206675727468657220726576696577657227732E1A0A63616C6962726174656421666666666666EE3F29666666666666EE3F31922449922449A23F3A0C08711027281830303801400140474A177A696E63206C6F7A656E67657320666F7220636F6C64735206547269616C735A02656E60036A05302E312E307205776F7264738201186275696C74696E403435306231626333393231363537376388011792010608FCD1E2D0069A01056A75646765',1798766008267007);
INSERT INTO "requests" VALUES('default','74048529340749129765caf69ca52a22',2,X'7EA076C3970F2A20B0F45E3B38A2F2A43CF4BE6664D18BFA97553528B541E0FE',X'0819',1798766008311469);
INSERT INTO "requests" VALUES('default','ce131de9a8b343e7ab54549e04fa05c3',2,X'330D1B246C217D73419B7210A0ABE19C1AAADE3A42F13C17F39A8B3EEAB23E99',X'081A',1798766008372525);
INSERT INTO "requests" VALUES('default','91af255579c14491a8522d3ad7d5f02e',2,X'ACDD9CEAD581E59F6B6598B51559C5198A3AA4D13A3929584587B2C5DD0FFCA7',X'081B',1798766008436875);
INSERT INTO "requests" VALUES('default','78f302b83aaa43f1af367418c07648f1',2,X'966F77B16C0B7F5ECB05E3DC43B2B8BFAC1C3182F9A58E6C269423E80603E47C',X'0A1573657373696F6E732F7A696E632F73746F70732F32129604496E20616C6C2C203937206F6620313131207265636F72647320776572652073637265656E656420616E6420323420696E636C756465642C206E6F7420636F756E74696E672031206475706C696361746520616E6420312077697468647261776E207265636F72642E2041207265706C6179206F66207468652073637265656E696E67207769746820657669736966742773206D6F64656C2027776F726473272064726577203936207265636F7264732C20616C6C206F6620776869636820776572652073637265656E65642E20546865206D6F64656C20616C736F2077656967686564206F7574736964652073636F7265732066726F6D20276A75646765272C206465636C6172656420746F2068617665207365656E206E6F20766F74652E204F6E2074686174206F726465722C2074686520687970657267656F6D65747269632074657374206F662043616C6C616768616E20616E64204DC3BC6C6C65722D48616E73656E202832303230292072656A656374656420746865206879706F746865736973207468617420726563616C6C207761732062656C6F77203935252C20776974682039352520636F6E666964656E6365202870203D20302E30343631292E20466F722036206F66207468652073637265656E6564207265636F7264732C2061206D616368696E65277320766F74652073746F6F6420696E20666F722061206675727468657220726576696577657227732E1A0673747269637421666666666666EE3F29666666666666EE3F31166FB0958299A73F3A0C0871100E281830493801400140604A177A696E63206C6F7A656E67657320666F7220636F6C64735206547269616C735A02656E60036A05302E312E307205776F7264738201186275696C74696E403435306231626333393231363537376388011B92010608ECD3E2D0069A01056A75646765',1798766008499295);
INSERT INTO "requests" VALUES('default','89f33dc493884c1098b4f0d09bd72442',2,X'D42AE26588040777C16D6E362534FC783177D09592819D8492162AB2B5E4E3DD',X'080C201D321773657373696F6E732F7A696E632F696D706F7274732F35',1798766008541141);
INSERT INTO "requests" VALUES('default','130b6ff03d874adaa13b0560e595f414',2,X'B135C65B9436C6F03A66EBDEB89D846F8A01777F3ACD0F545CFEFD11F6C08D68',X'0A1773657373696F6E732F7A696E632F73616D706C65732F31101A18032203723634220372313022047232313139666666666666EE3F424C412072616E646F6D2073616D706C65206F6620332077617320647261776E2066726F6D2074686520323620756E726561642E205374696C6C20776974686F75742061206C6162656C3A20332E4A0608E4D4E2D006',1798766008598484);
INSERT INTO "requests" VALUES('default','f5ad1fff1d8d4eb3ac75ab6a169d70e5',2,X'F0E030732933E7A56FF591690D300ED6300E30ECAC4463DDEA0045A99DFAC8AE',X'081F',1798766008661788);
INSERT INTO "requests" VALUES('default','503806d627ff4b9a9e74720019976700',2,X'12FB1B23A0CE917BF13984DC2AB03C6386C57D8642BD5862C7C2265DF50D6155',X'0820',1798766008666000);
INSERT INTO "requests" VALUES('default','e6a4a1476e424114a4e958f1a050c5a6',2,X'BB204FE11F08003391E455D67CA4302F0363973394152173FD2F6CBB2B9C8B43',X'0821',1798766008694663);
INSERT INTO "requests" VALUES('default','f144ad03008040efa3a88423f5bf1c3e',2,X'D9E30EC043256223D471E7B59FACFD0026290F0B7EAB710666AA5C521B4EDEED',X'0822',1798766008701887);
INSERT INTO "requests" VALUES('default','9fdba6064a5b4a28983cfb05b1455c29',2,X'705A7F75C0D04C09A8D5C7DA278E62F7BC502EC1934C24132E441D311933BD40',X'0823',1798766008728570);
INSERT INTO "requests" VALUES('default','61c9904ba0d14113bfa14375404d16c4',2,X'6FE1028B224CA3A4E874BB1B5E5446519F6709ECC34D4A26F9B5603D85F23538',X'0824',1798766008772007);
INSERT INTO "requests" VALUES('default','904a5a59c81f49438c147d21a75148a5',2,X'F63CD3B6C52CD7F48488023705D95387B7B9A7F9BBDD8B12FF9285E9492D92E5',X'0825',1798766008800107);
CREATE TABLE samples (
	session_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	create_time BIGINT NOT NULL, 
	confidence DOUBLE NOT NULL, 
	unread_count INTEGER NOT NULL, 
	positions JSON NOT NULL, 
	PRIMARY KEY (session_id, number), 
	FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "samples" VALUES(2,1,1780001380000000,0.95,26,'[64,10,127]');
CREATE TABLE score_sources (
	session_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	label_free BOOLEAN NOT NULL, 
	version BIGINT NOT NULL, 
	PRIMARY KEY (session_id, source), 
	FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "score_sources" VALUES(2,'judge',1,10);
CREATE TABLE sessions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	tenant TEXT NOT NULL, 
	visible BOOLEAN NOT NULL, 
	version BIGINT NOT NULL, 
	text_version BIGINT NOT NULL, 
	pool_version BIGINT NOT NULL, 
	regroup_version BIGINT NOT NULL, 
	record_count INTEGER NOT NULL, 
	vote_count BIGINT NOT NULL, 
	create_time BIGINT NOT NULL, 
	update_time BIGINT NOT NULL, 
	preset TEXT NOT NULL, 
	overrides JSON NOT NULL, 
	seed BIGINT NOT NULL, 
	votes_per_record SMALLINT NOT NULL, 
	lease_micros BIGINT NOT NULL, 
	recall_target DOUBLE NOT NULL, 
	confidence DOUBLE NOT NULL, 
	deduplicate BOOLEAN NOT NULL, 
	display_name TEXT NOT NULL, 
	question TEXT NOT NULL, 
	criteria TEXT NOT NULL
, eligible_languages JSON DEFAULT '[]' NOT NULL, sample_count INTEGER DEFAULT '0' NOT NULL, chosen_name TEXT, learn_from_first_votes BOOLEAN DEFAULT 0 NOT NULL, exclusion_reasons JSON DEFAULT '[]' NOT NULL, import_count INTEGER DEFAULT '0' NOT NULL, removed_count INTEGER DEFAULT '0' NOT NULL, settings_version BIGINT DEFAULT '0' NOT NULL, known_version BIGINT DEFAULT '0' NOT NULL, scores_version BIGINT DEFAULT '0' NOT NULL);
INSERT INTO "sessions" VALUES(1,'sessions/c1e2aeb935f652e79feb','default',1,3,2,3,1,24,24,1780000000000000,1780000000000000,'words','{}',0,1,1800000000,0.95,0.95,0,'','zinc lozenges for colds','','[]',0,'sessions/finished',0,'[]',0,0,0,0,0);
INSERT INTO "sessions" VALUES(2,'sessions/e7b5e5449fb9f7027112','default',1,37,29,37,12,128,124,1780000060000000,1780001440000000,'words','{"prior":"priors/0123456789abcdef0123"}',3,2,1800000000,0.95,0.95,1,'','zinc lozenges for colds','Trials','["en"]',1,'sessions/zinc',0,'["Wrong topic"]',5,3,9,6,10);
ANALYZE "sqlite_master";
INSERT INTO "sqlite_stat1" VALUES('record_states','sqlite_autoindex_record_states_1','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('records','sqlite_autoindex_records_1','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('votes','sqlite_autoindex_votes_1','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('import_records','sqlite_autoindex_import_records_1','1000000 100000 1 1');
INSERT INTO "sqlite_stat1" VALUES('records','records_by_id','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('records','records_by_text_version','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('record_states','record_states_by_version','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('record_states','record_states_by_group','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('record_states','record_states_by_state','1000000 100000 1 1');
INSERT INTO "sqlite_stat1" VALUES('record_states','record_states_unfinished','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('votes','votes_by_record','1000000 100000 1');
CREATE TABLE stops (
	session_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	create_time BIGINT NOT NULL, 
	first_name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	claim TEXT NOT NULL, 
	evidence TEXT NOT NULL, 
	PRIMARY KEY (session_id, number), 
	FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "stops" VALUES(2,1,1780001020000000,'sessions/zinc/stops/1','57af1a74a610cd246a5abfdf3dc2c95e532268265bc699e1427673fdc7b955e7','{"version":23,"rule":"calibrated","recall_target":0.95,"confidence":0.95,"p_value":0.03571428571428571,"threshold":0.05,"statement":"In all, 72 of 111 records were screened and 24 included, not counting 1 duplicate and 1 withdrawn record. A replay of the screening with evisift''s model ''words'' drew 71 records, all of which were screened. The model also weighed outside scores from ''judge'', declared to have seen no vote. On that order, evisift''s empirical rule, calibrated on 55 finished reviews, rejected the hypothesis that recall was below 95%, with 95% confidence (p = 0.0357). For 6 of the screened records, a machine''s vote stood in for a further reviewer''s.","question":"zinc lozenges for colds","criteria":"Trials","eligible_languages":["en"],"seed":3,"software_version":"0.1.0","preset":"words","encoder_revision":"","prior":"builtin@450b1bc39216577c","counts":[39,0,0,24,48,1,1],"replayed_count":71,"score_sources":["judge"]}','{"states":"41147151451545541415111115455415454115551111511544551554545541441115555145155411115451515515511554514545554155688855","withdrawn_included":[],"withdrawn_excluded":[],"unreadable":[],"order":[100,114,3,6,12,62,17,83,53,76,57,26,29,9,34,72,63,8,49,70,15,102,97,48,106,0,39,95,77,32,44,55,54,59,19,86,68,11,104,38,109,91,60,51,108,33,25,92,82,47,101,103,88,105,13,56,50,75,28,31,84,96,69,67,58,73,27,37,89,14,98],"calibration":[0.95,[0.2732,0.3139,0.3384,0.4618,0.4767,0.4907,0.4961,0.5341,0.6215,0.6274,0.6865,0.6979,0.709,0.7431,0.7624,0.778,0.7848,0.7932,0.7937,0.8091,0.8157,0.8264,0.8288,0.8291,0.8322,0.8398,0.8458,0.8504,0.8714,0.8811,0.8868,0.8901,0.8916,0.9,0.9034,0.9073,0.9184,0.9217,0.9315,0.9333,0.9428,0.9494,0.9603,0.9604,0.9622,0.9625,0.9677,0.9729,0.973,0.9772,0.979,0.9794,0.9824,0.992,0.9944]]}');
INSERT INTO "stops" VALUES(2,2,1780001260000000,'sessions/zinc/stops/2','5018977eb59d9ac3c55eabd5669ad514b7e41a98a355e8ef10d45bed2b9b7a9a','{"version":27,"rule":"strict","recall_target":0.95,"confidence":0.95,"p_value":0.046093064091307465,"threshold":0.05,"statement":"In all, 97 of 111 records were screened and 24 included, not counting 1 duplicate and 1 withdrawn record. A replay of the screening with evisift''s model ''words'' drew 96 records, all of which were screened. The model also weighed outside scores from ''judge'', declared to have seen no vote. On that order, the hypergeometric test of Callaghan and Müller-Hansen (2020) rejected the hypothesis that recall was below 95%, with 95% confidence (p = 0.0461). For 6 of the screened records, a machine''s vote stood in for a further reviewer''s.","question":"zinc lozenges for colds","criteria":"Trials","eligible_languages":["en"],"seed":3,"software_version":"0.1.0","preset":"words","encoder_revision":"","prior":"builtin@450b1bc39216577c","counts":[14,0,0,24,73,1,1],"replayed_count":96,"score_sources":["judge"]}','{"states":"41547155451545541455515155455455454155551555511544551554545545441555555545555455155455555555515554554545554555688855","withdrawn_included":[],"withdrawn_excluded":[],"unreadable":[],"order":[100,114,3,6,12,62,17,83,53,76,57,26,29,9,34,72,63,8,49,70,15,102,97,48,106,0,39,95,77,32,44,55,54,59,19,86,68,11,104,38,109,91,60,51,108,33,25,92,82,47,101,103,88,105,13,56,50,75,28,31,84,96,69,67,58,73,27,37,89,14,98,79,90,30,81,99,18,107,61,66,36,24,7,87,42,74,85,43,71,41,22,94,78,65,20,2],"calibration":[0.95,[0.2732,0.3139,0.3384,0.4618,0.4767,0.4907,0.4961,0.5341,0.6215,0.6274,0.6865,0.6979,0.709,0.7431,0.7624,0.778,0.7848,0.7932,0.7937,0.8091,0.8157,0.8264,0.8288,0.8291,0.8322,0.8398,0.8458,0.8504,0.8714,0.8811,0.8868,0.8901,0.8916,0.9,0.9034,0.9073,0.9184,0.9217,0.9315,0.9333,0.9428,0.9494,0.9603,0.9604,0.9622,0.9625,0.9677,0.9729,0.973,0.9772,0.979,0.9794,0.9824,0.992,0.9944]]}');
CREATE TABLE votes (
	session_id INTEGER NOT NULL, 
	sequence BIGINT NOT NULL, 
	version BIGINT NOT NULL, 
	create_time BIGINT NOT NULL, 
	position INTEGER NOT NULL, 
	reviewer TEXT NOT NULL, 
	decision SMALLINT NOT NULL, 
	adjudicating BOOLEAN NOT NULL, 
	note TEXT NOT NULL, 
	reasons JSON NOT NULL, 
	model TEXT NOT NULL, 
	sampler TEXT NOT NULL, 
	ranking_version BIGINT NOT NULL, 
	score DOUBLE, cast_time BIGINT, import_number INTEGER, machine BOOLEAN DEFAULT 0 NOT NULL, keep_adjudication BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (session_id, sequence)
);
INSERT INTO "votes" VALUES(1,1,3,1780000000000000,0,'ana',1,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,2,3,1780000000000000,1,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,3,3,1780000000000000,2,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,4,3,1780000000000000,3,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,5,3,1780000000000000,4,'ana',1,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,6,3,1780000000000000,5,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,7,3,1780000000000000,6,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,8,3,1780000000000000,7,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,9,3,1780000000000000,8,'ana',1,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,10,3,1780000000000000,9,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,11,3,1780000000000000,10,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,12,3,1780000000000000,11,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,13,3,1780000000000000,12,'ana',1,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,14,3,1780000000000000,13,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,15,3,1780000000000000,14,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,16,3,1780000000000000,15,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,17,3,1780000000000000,16,'ana',1,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,18,3,1780000000000000,17,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,19,3,1780000000000000,18,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,20,3,1780000000000000,19,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,21,3,1780000000000000,20,'ana',1,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,22,3,1780000000000000,21,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,23,3,1780000000000000,22,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(1,24,3,1780000000000000,23,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,1,4,1780000180000000,111,'import',2,1,'','[]','','',0,NULL,NULL,2,0,0);
INSERT INTO "votes" VALUES(2,2,4,1780000180000000,113,'import',1,1,'','[]','','',0,NULL,NULL,2,0,0);
INSERT INTO "votes" VALUES(2,3,5,1780000240000000,114,'import',2,1,'','[]','','',0,NULL,NULL,3,0,0);
INSERT INTO "votes" VALUES(2,4,5,1780000240000000,115,'import',2,1,'','[]','','',0,NULL,NULL,3,0,0);
INSERT INTO "votes" VALUES(2,5,7,1780000300000000,112,'ana',2,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,6,8,1780000300000000,111,'import',5,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,7,8,1780000300000000,113,'import',5,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,8,8,1780000300000000,112,'ana',5,0,'','[]','','',0,NULL,NULL,NULL,0,1);
INSERT INTO "votes" VALUES(2,9,14,1780000480000000,100,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',13,5.0276666879653930664e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,10,14,1780000480000000,3,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',13,4.93332564830780029296e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,11,14,1780000480000000,12,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',13,4.87577080726623535156e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,12,14,1780000480000000,62,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',13,4.79152798652648925781e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,13,14,1780000480000000,17,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',13,4.76485550403594970703e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,14,14,1780000480000000,76,'ana',2,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',13,4.63053047657012939453e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,15,14,1780000480000000,6,'ana',2,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',13,4.59996879100799560546e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,16,14,1780000480000000,33,'ana',2,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',13,4.58883523941040039062e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,17,15,1780000540000000,100,'ben',1,0,'','[]','','unfinished',0,5.0276666879653930664e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,18,15,1780000540000000,3,'ben',1,0,'','[]','','unfinished',0,4.93332564830780029296e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,19,15,1780000540000000,12,'ben',1,0,'','[]','','unfinished',0,4.87577080726623535156e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,20,15,1780000540000000,62,'ben',1,0,'','[]','','unfinished',0,4.79152798652648925781e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,21,15,1780000540000000,17,'ben',1,0,'','[]','','unfinished',0,4.76485550403594970703e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,22,15,1780000540000000,76,'ben',2,0,'','[]','','unfinished',0,4.63053047657012939453e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,23,15,1780000540000000,6,'ben',2,0,'','[]','','unfinished',0,4.59996879100799560546e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,24,15,1780000540000000,33,'ben',2,0,'','[]','','unfinished',0,4.58883523941040039062e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,25,16,1780000600000000,57,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',15,0.75506991147995,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,26,16,1780000600000000,26,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',15,7.46437251567840576171e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,27,16,1780000600000000,29,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',15,7.42920637130737304687e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,28,16,1780000600000000,51,'ana',2,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',15,7.42713272571563720703e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,29,16,1780000600000000,53,'ana',2,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',15,7.3999601602554321289e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,30,16,1780000600000000,34,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores','relevance',15,7.29692220687866210937e-01,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,31,17,1780000600000000,57,'model',1,0,'','[]','','',0,NULL,NULL,NULL,1,0);
INSERT INTO "votes" VALUES(2,32,17,1780000600000000,26,'model',1,0,'','[]','','',0,NULL,NULL,NULL,1,0);
INSERT INTO "votes" VALUES(2,33,17,1780000600000000,29,'model',1,0,'','[]','','',0,NULL,NULL,NULL,1,0);
INSERT INTO "votes" VALUES(2,34,17,1780000600000000,51,'model',2,0,'','[]','','',0,NULL,NULL,NULL,1,0);
INSERT INTO "votes" VALUES(2,35,17,1780000600000000,53,'model',2,0,'','[]','','',0,NULL,NULL,NULL,1,0);
INSERT INTO "votes" VALUES(2,36,17,1780000600000000,34,'model',1,0,'','[]','','',0,NULL,NULL,NULL,1,0);
INSERT INTO "votes" VALUES(2,37,18,1780000660000000,83,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,38,18,1780000660000000,9,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,39,18,1780000660000000,63,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,40,18,1780000660000000,70,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,41,18,1780000660000000,86,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,42,18,1780000660000000,8,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,43,18,1780000660000000,49,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,44,18,1780000660000000,97,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,45,18,1780000660000000,72,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,46,18,1780000660000000,15,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,47,19,1780000720000000,102,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,48,19,1780000720000000,48,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,49,19,1780000720000000,106,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,50,19,1780000720000000,0,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,51,19,1780000720000000,39,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,52,19,1780000720000000,95,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,53,19,1780000720000000,77,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,54,19,1780000720000000,32,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,55,19,1780000720000000,59,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,56,19,1780000720000000,109,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,57,20,1780000780000000,44,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,58,20,1780000780000000,55,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,59,20,1780000780000000,54,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,60,20,1780000780000000,19,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,61,20,1780000780000000,68,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,62,20,1780000780000000,11,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,63,20,1780000780000000,104,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,64,20,1780000780000000,38,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,65,20,1780000780000000,60,'lead',1,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,66,20,1780000780000000,25,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,67,21,1780000840000000,91,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,68,21,1780000840000000,108,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,69,21,1780000840000000,92,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,70,21,1780000840000000,82,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,71,21,1780000840000000,47,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,72,21,1780000840000000,101,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,73,21,1780000840000000,103,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,74,21,1780000840000000,88,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,75,21,1780000840000000,105,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,76,21,1780000840000000,13,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,77,22,1780000900000000,56,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,78,22,1780000900000000,50,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,79,22,1780000900000000,75,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,80,22,1780000900000000,28,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,81,22,1780000900000000,31,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,82,22,1780000900000000,84,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,83,22,1780000900000000,96,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,84,22,1780000900000000,69,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,85,22,1780000900000000,67,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,86,22,1780000900000000,58,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,87,23,1780000960000000,73,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,88,23,1780000960000000,27,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,89,23,1780000960000000,37,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,90,23,1780000960000000,89,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,91,23,1780000960000000,14,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,92,23,1780000960000000,98,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,93,25,1780001080000000,79,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,94,25,1780001080000000,90,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,95,25,1780001080000000,30,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,96,25,1780001080000000,81,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,97,25,1780001080000000,99,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,98,25,1780001080000000,18,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,99,25,1780001080000000,107,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,100,25,1780001080000000,61,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,101,25,1780001080000000,66,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,102,25,1780001080000000,36,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,103,26,1780001140000000,24,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,104,26,1780001140000000,7,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,105,26,1780001140000000,87,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,106,26,1780001140000000,42,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,107,26,1780001140000000,74,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,108,26,1780001140000000,85,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,109,26,1780001140000000,43,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,110,26,1780001140000000,71,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,111,26,1780001140000000,41,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,112,26,1780001140000000,22,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,113,27,1780001200000000,94,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,114,27,1780001200000000,78,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,115,27,1780001200000000,65,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,116,27,1780001200000000,20,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,117,27,1780001200000000,2,'lead',2,1,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,118,31,1780001440000000,1,'model',2,0,'','[]','','',0,NULL,NULL,NULL,1,0);
INSERT INTO "votes" VALUES(2,119,32,1780001440000000,5,'ana',2,0,'Not zinc 🙂','["Wrong topic"]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,120,33,1780001440000000,10,'ben',4,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,121,34,1780001440000000,110,'ana',1,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,122,35,1780001440000000,110,'ben',1,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,123,36,1780001440000000,100,'ben',3,0,'','[]','','',0,NULL,NULL,NULL,0,0);
INSERT INTO "votes" VALUES(2,124,37,1780001440000000,3,'ana',5,0,'','[]','','',0,NULL,NULL,NULL,0,0);
CREATE UNIQUE INDEX api_keys_by_digest ON api_keys (digest);
CREATE INDEX requests_by_session ON requests (session_id);
CREATE UNIQUE INDEX sessions_by_name ON sessions (name);
CREATE UNIQUE INDEX sessions_by_chosen_name ON sessions (tenant, chosen_name);
CREATE INDEX sessions_by_tenant ON sessions (tenant, create_time, name);
CREATE UNIQUE INDEX records_by_id ON records ((session_id - 1), record_id);
CREATE INDEX records_by_text_version ON records ((session_id - 2), text_version);
CREATE INDEX record_states_by_version ON record_states ((session_id - 1), version);
CREATE INDEX record_states_by_group ON record_states ((session_id - 2), group_id);
CREATE INDEX record_states_by_state ON record_states ((session_id - 3), state, position);
CREATE INDEX record_states_unfinished ON record_states ((session_id - 4), read_order) WHERE state <= 2 AND read_order > 0;
CREATE INDEX votes_by_record ON votes ((session_id - 1), position);
CREATE INDEX priors_by_due_time ON priors (due_time);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sessions',2);
COMMIT;
