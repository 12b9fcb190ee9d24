info: {description: 'Should I buy GPUs or rent them?


    Fields are nested in JSON and dotted in a query string or form (`workload.utilization`, or `utilization`

    where the name is unique). Shares are fractions, money is in `currency`, and power is in watts. As text, a

    number may read `15%`, `0,15` or `$2,200.00`. A null or empty field counts as left out. Later releases may

    add members to answers, and columns at the end of tables. The schema `Caution` explains each warning''s code.


    Limits: URLs of 16 kB;

    JSON of 2 MB and 32 levels;

    uploads of 100 MB, an xlsx by its unpacked size too;

    batches of 50,000 rows; usage logs of 5,000,000 rows or 20 years;

    200 quotes; 100,000 GPUs.', title: costcalc, version: 0.1.0}
servers:
- {url: .}
security:
- {}
- bearer: []
- tokenInUrl: []
paths:
  /v1/compare:
    get:
      tags: [Questions]
      summary: 'Buy or rent: the cheapest setup on each side, the verdict, and where they break even'
      operationId: get_compare
      parameters:
      - {$ref: '#/components/parameters/workload.utilization'}
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - name: workload.hours_per_week
        in: query
        description: 'Busy hours a week. Unit: h/week.'
        schema: {type: number, x-unit: h/week, exclusiveMinimum: 0, maximum: 168.0}
        example: 30
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - {$ref: '#/components/parameters/workload.task'}
      - {$ref: '#/components/parameters/workload.precision'}
      - name: workload.min_vram_gb
        in: query
        description: 'Memory needed on each GPU, as marketed. Unit: GB.'
        schema: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0}
        example: 24
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/workload.train_tokens'}
      - {$ref: '#/components/parameters/workload.runs'}
      - {$ref: '#/components/parameters/workload.deadline_days'}
      - {$ref: '#/components/parameters/workload.restart_share'}
      - {$ref: '#/components/parameters/buy.gpu'}
      - {$ref: '#/components/parameters/buy.gpu_count'}
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/buy.tokens_per_s'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/rent.tokens_per_s'}
      - name: site.location
        in: query
        description: A country or US state. Gives the electricity price and carbon intensity.
        schema: {type: string, maxLength: 200}
        example: US-CA
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - {$ref: '#/components/parameters/site.circuit_w'}
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/workload.requests_per_s'}
      - {$ref: '#/components/parameters/workload.requests_per_day'}
      - {$ref: '#/components/parameters/workload.service_hours_per_day'}
      - {$ref: '#/components/parameters/workload.use'}
      - {$ref: '#/components/parameters/workload.input_tokens'}
      - {$ref: '#/components/parameters/workload.output_tokens'}
      - {$ref: '#/components/parameters/workload.cached_share'}
      - {$ref: '#/components/parameters/workload.peak_factor'}
      - {$ref: '#/components/parameters/workload.spare_replicas'}
      - {$ref: '#/components/parameters/buy.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/buy.gpus_per_replica'}
      - {$ref: '#/components/parameters/rent.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/rent.gpus_per_replica'}
      - {$ref: '#/components/parameters/api.model'}
      - {$ref: '#/components/parameters/api.providers'}
      - {$ref: '#/components/parameters/api.input_price'}
      - {$ref: '#/components/parameters/api.output_price'}
      - {$ref: '#/components/parameters/api.cached_input_price'}
      - {$ref: '#/components/parameters/api.price_change_per_year'}
      - {$ref: '#/components/parameters/api.surcharge'}
      - {$ref: '#/components/parameters/ranges.utilization_low'}
      - {$ref: '#/components/parameters/ranges.utilization_high'}
      - {$ref: '#/components/parameters/ranges.hourly_price_low'}
      - {$ref: '#/components/parameters/ranges.hourly_price_high'}
      - {$ref: '#/components/parameters/ranges.upfront_price_low'}
      - {$ref: '#/components/parameters/ranges.upfront_price_high'}
      - {$ref: '#/components/parameters/ranges.price_change_per_year_low'}
      - {$ref: '#/components/parameters/ranges.price_change_per_year_high'}
      - {$ref: '#/components/parameters/ranges.system_price_low'}
      - {$ref: '#/components/parameters/ranges.system_price_high'}
      - {$ref: '#/components/parameters/ranges.electricity_price_low'}
      - {$ref: '#/components/parameters/ranges.electricity_price_high'}
      - {$ref: '#/components/parameters/ranges.resale_value_low'}
      - {$ref: '#/components/parameters/ranges.resale_value_high'}
      - {$ref: '#/components/parameters/ranges.buy_speed_low'}
      - {$ref: '#/components/parameters/ranges.buy_speed_high'}
      - {$ref: '#/components/parameters/ranges.rent_speed_low'}
      - {$ref: '#/components/parameters/ranges.rent_speed_high'}
      - {$ref: '#/components/parameters/ranges.horizon_months_low'}
      - {$ref: '#/components/parameters/ranges.horizon_months_high'}
      - {$ref: '#/components/parameters/ranges.train_tokens_low'}
      - {$ref: '#/components/parameters/ranges.train_tokens_high'}
      - {$ref: '#/components/parameters/ranges.buy_tokens_per_s_low'}
      - {$ref: '#/components/parameters/ranges.buy_tokens_per_s_high'}
      - {$ref: '#/components/parameters/ranges.rent_tokens_per_s_low'}
      - {$ref: '#/components/parameters/ranges.rent_tokens_per_s_high'}
      - {$ref: '#/components/parameters/ranges.lease_per_month_low'}
      - {$ref: '#/components/parameters/ranges.lease_per_month_high'}
      - {$ref: '#/components/parameters/ranges.requests_per_day_low'}
      - {$ref: '#/components/parameters/ranges.requests_per_day_high'}
      - {$ref: '#/components/parameters/ranges.api_input_price_low'}
      - {$ref: '#/components/parameters/ranges.api_input_price_high'}
      - {$ref: '#/components/parameters/ranges.api_output_price_low'}
      - {$ref: '#/components/parameters/ranges.api_output_price_high'}
      - {$ref: '#/components/parameters/ranges.api_price_change_per_year_low'}
      - {$ref: '#/components/parameters/ranges.api_price_change_per_year_high'}
      - {$ref: '#/components/parameters/ranges.buy_capacity_low'}
      - {$ref: '#/components/parameters/ranges.buy_capacity_high'}
      - {$ref: '#/components/parameters/ranges.rent_capacity_low'}
      - {$ref: '#/components/parameters/ranges.rent_capacity_high'}
      - {$ref: '#/components/parameters/ranges.draws'}
      - {$ref: '#/components/parameters/ranges.seed'}
      - name: include
        in: query
        description: Blocks to add to the answer.
        schema:
          type: array
          items:
            type: string
            enum: [timeline, sensitivity, risk, tradeoffs]
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/compare_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: 'Buy or rent: the cheapest setup on each side, the verdict, and where they break even'
      operationId: post_compare
      parameters:
      - name: include
        in: query
        description: Blocks to add to the answer.
        schema:
          type: array
          items:
            type: string
            enum: [timeline, sensitivity, risk, tradeoffs]
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CompareRequest'}
            example:
              workload: {hours_per_week: 30, min_vram_gb: 24}
              site: {location: US-CA}
      responses:
        '200': {$ref: '#/components/responses/compare_json'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/compare.csv:
    get:
      tags: [Questions]
      summary: The same as .csv
      operationId: get_compare_csv
      parameters:
      - {$ref: '#/components/parameters/workload.utilization'}
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - name: workload.hours_per_week
        in: query
        description: 'Busy hours a week. Unit: h/week.'
        schema: {type: number, x-unit: h/week, exclusiveMinimum: 0, maximum: 168.0}
        example: 30
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - {$ref: '#/components/parameters/workload.task'}
      - {$ref: '#/components/parameters/workload.precision'}
      - name: workload.min_vram_gb
        in: query
        description: 'Memory needed on each GPU, as marketed. Unit: GB.'
        schema: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0}
        example: 24
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/workload.train_tokens'}
      - {$ref: '#/components/parameters/workload.runs'}
      - {$ref: '#/components/parameters/workload.deadline_days'}
      - {$ref: '#/components/parameters/workload.restart_share'}
      - {$ref: '#/components/parameters/buy.gpu'}
      - {$ref: '#/components/parameters/buy.gpu_count'}
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/buy.tokens_per_s'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/rent.tokens_per_s'}
      - name: site.location
        in: query
        description: A country or US state. Gives the electricity price and carbon intensity.
        schema: {type: string, maxLength: 200}
        example: US-CA
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - {$ref: '#/components/parameters/site.circuit_w'}
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/workload.requests_per_s'}
      - {$ref: '#/components/parameters/workload.requests_per_day'}
      - {$ref: '#/components/parameters/workload.service_hours_per_day'}
      - {$ref: '#/components/parameters/workload.use'}
      - {$ref: '#/components/parameters/workload.input_tokens'}
      - {$ref: '#/components/parameters/workload.output_tokens'}
      - {$ref: '#/components/parameters/workload.cached_share'}
      - {$ref: '#/components/parameters/workload.peak_factor'}
      - {$ref: '#/components/parameters/workload.spare_replicas'}
      - {$ref: '#/components/parameters/buy.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/buy.gpus_per_replica'}
      - {$ref: '#/components/parameters/rent.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/rent.gpus_per_replica'}
      - {$ref: '#/components/parameters/api.model'}
      - {$ref: '#/components/parameters/api.providers'}
      - {$ref: '#/components/parameters/api.input_price'}
      - {$ref: '#/components/parameters/api.output_price'}
      - {$ref: '#/components/parameters/api.cached_input_price'}
      - {$ref: '#/components/parameters/api.price_change_per_year'}
      - {$ref: '#/components/parameters/api.surcharge'}
      - {$ref: '#/components/parameters/ranges.utilization_low'}
      - {$ref: '#/components/parameters/ranges.utilization_high'}
      - {$ref: '#/components/parameters/ranges.hourly_price_low'}
      - {$ref: '#/components/parameters/ranges.hourly_price_high'}
      - {$ref: '#/components/parameters/ranges.upfront_price_low'}
      - {$ref: '#/components/parameters/ranges.upfront_price_high'}
      - {$ref: '#/components/parameters/ranges.price_change_per_year_low'}
      - {$ref: '#/components/parameters/ranges.price_change_per_year_high'}
      - {$ref: '#/components/parameters/ranges.system_price_low'}
      - {$ref: '#/components/parameters/ranges.system_price_high'}
      - {$ref: '#/components/parameters/ranges.electricity_price_low'}
      - {$ref: '#/components/parameters/ranges.electricity_price_high'}
      - {$ref: '#/components/parameters/ranges.resale_value_low'}
      - {$ref: '#/components/parameters/ranges.resale_value_high'}
      - {$ref: '#/components/parameters/ranges.buy_speed_low'}
      - {$ref: '#/components/parameters/ranges.buy_speed_high'}
      - {$ref: '#/components/parameters/ranges.rent_speed_low'}
      - {$ref: '#/components/parameters/ranges.rent_speed_high'}
      - {$ref: '#/components/parameters/ranges.horizon_months_low'}
      - {$ref: '#/components/parameters/ranges.horizon_months_high'}
      - {$ref: '#/components/parameters/ranges.train_tokens_low'}
      - {$ref: '#/components/parameters/ranges.train_tokens_high'}
      - {$ref: '#/components/parameters/ranges.buy_tokens_per_s_low'}
      - {$ref: '#/components/parameters/ranges.buy_tokens_per_s_high'}
      - {$ref: '#/components/parameters/ranges.rent_tokens_per_s_low'}
      - {$ref: '#/components/parameters/ranges.rent_tokens_per_s_high'}
      - {$ref: '#/components/parameters/ranges.lease_per_month_low'}
      - {$ref: '#/components/parameters/ranges.lease_per_month_high'}
      - {$ref: '#/components/parameters/ranges.requests_per_day_low'}
      - {$ref: '#/components/parameters/ranges.requests_per_day_high'}
      - {$ref: '#/components/parameters/ranges.api_input_price_low'}
      - {$ref: '#/components/parameters/ranges.api_input_price_high'}
      - {$ref: '#/components/parameters/ranges.api_output_price_low'}
      - {$ref: '#/components/parameters/ranges.api_output_price_high'}
      - {$ref: '#/components/parameters/ranges.api_price_change_per_year_low'}
      - {$ref: '#/components/parameters/ranges.api_price_change_per_year_high'}
      - {$ref: '#/components/parameters/ranges.buy_capacity_low'}
      - {$ref: '#/components/parameters/ranges.buy_capacity_high'}
      - {$ref: '#/components/parameters/ranges.rent_capacity_low'}
      - {$ref: '#/components/parameters/ranges.rent_capacity_high'}
      - {$ref: '#/components/parameters/ranges.draws'}
      - {$ref: '#/components/parameters/ranges.seed'}
      - name: include
        in: query
        description: Blocks to add to the answer.
        schema:
          type: array
          items:
            type: string
            enum: [timeline, sensitivity, risk, tradeoffs]
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/compare_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: The same as .csv
      operationId: post_compare_csv
      parameters:
      - name: include
        in: query
        description: Blocks to add to the answer.
        schema:
          type: array
          items:
            type: string
            enum: [timeline, sensitivity, risk, tradeoffs]
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CompareRequest'}
            example:
              workload: {hours_per_week: 30, min_vram_gb: 24}
              site: {location: US-CA}
      responses:
        '200': {$ref: '#/components/responses/compare_csv'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/compare.xlsx:
    get:
      tags: [Questions]
      summary: The same as .xlsx
      operationId: get_compare_xlsx
      parameters:
      - {$ref: '#/components/parameters/workload.utilization'}
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - name: workload.hours_per_week
        in: query
        description: 'Busy hours a week. Unit: h/week.'
        schema: {type: number, x-unit: h/week, exclusiveMinimum: 0, maximum: 168.0}
        example: 30
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - {$ref: '#/components/parameters/workload.task'}
      - {$ref: '#/components/parameters/workload.precision'}
      - name: workload.min_vram_gb
        in: query
        description: 'Memory needed on each GPU, as marketed. Unit: GB.'
        schema: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0}
        example: 24
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/workload.train_tokens'}
      - {$ref: '#/components/parameters/workload.runs'}
      - {$ref: '#/components/parameters/workload.deadline_days'}
      - {$ref: '#/components/parameters/workload.restart_share'}
      - {$ref: '#/components/parameters/buy.gpu'}
      - {$ref: '#/components/parameters/buy.gpu_count'}
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/buy.tokens_per_s'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/rent.tokens_per_s'}
      - name: site.location
        in: query
        description: A country or US state. Gives the electricity price and carbon intensity.
        schema: {type: string, maxLength: 200}
        example: US-CA
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - {$ref: '#/components/parameters/site.circuit_w'}
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/workload.requests_per_s'}
      - {$ref: '#/components/parameters/workload.requests_per_day'}
      - {$ref: '#/components/parameters/workload.service_hours_per_day'}
      - {$ref: '#/components/parameters/workload.use'}
      - {$ref: '#/components/parameters/workload.input_tokens'}
      - {$ref: '#/components/parameters/workload.output_tokens'}
      - {$ref: '#/components/parameters/workload.cached_share'}
      - {$ref: '#/components/parameters/workload.peak_factor'}
      - {$ref: '#/components/parameters/workload.spare_replicas'}
      - {$ref: '#/components/parameters/buy.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/buy.gpus_per_replica'}
      - {$ref: '#/components/parameters/rent.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/rent.gpus_per_replica'}
      - {$ref: '#/components/parameters/api.model'}
      - {$ref: '#/components/parameters/api.providers'}
      - {$ref: '#/components/parameters/api.input_price'}
      - {$ref: '#/components/parameters/api.output_price'}
      - {$ref: '#/components/parameters/api.cached_input_price'}
      - {$ref: '#/components/parameters/api.price_change_per_year'}
      - {$ref: '#/components/parameters/api.surcharge'}
      - {$ref: '#/components/parameters/ranges.utilization_low'}
      - {$ref: '#/components/parameters/ranges.utilization_high'}
      - {$ref: '#/components/parameters/ranges.hourly_price_low'}
      - {$ref: '#/components/parameters/ranges.hourly_price_high'}
      - {$ref: '#/components/parameters/ranges.upfront_price_low'}
      - {$ref: '#/components/parameters/ranges.upfront_price_high'}
      - {$ref: '#/components/parameters/ranges.price_change_per_year_low'}
      - {$ref: '#/components/parameters/ranges.price_change_per_year_high'}
      - {$ref: '#/components/parameters/ranges.system_price_low'}
      - {$ref: '#/components/parameters/ranges.system_price_high'}
      - {$ref: '#/components/parameters/ranges.electricity_price_low'}
      - {$ref: '#/components/parameters/ranges.electricity_price_high'}
      - {$ref: '#/components/parameters/ranges.resale_value_low'}
      - {$ref: '#/components/parameters/ranges.resale_value_high'}
      - {$ref: '#/components/parameters/ranges.buy_speed_low'}
      - {$ref: '#/components/parameters/ranges.buy_speed_high'}
      - {$ref: '#/components/parameters/ranges.rent_speed_low'}
      - {$ref: '#/components/parameters/ranges.rent_speed_high'}
      - {$ref: '#/components/parameters/ranges.horizon_months_low'}
      - {$ref: '#/components/parameters/ranges.horizon_months_high'}
      - {$ref: '#/components/parameters/ranges.train_tokens_low'}
      - {$ref: '#/components/parameters/ranges.train_tokens_high'}
      - {$ref: '#/components/parameters/ranges.buy_tokens_per_s_low'}
      - {$ref: '#/components/parameters/ranges.buy_tokens_per_s_high'}
      - {$ref: '#/components/parameters/ranges.rent_tokens_per_s_low'}
      - {$ref: '#/components/parameters/ranges.rent_tokens_per_s_high'}
      - {$ref: '#/components/parameters/ranges.lease_per_month_low'}
      - {$ref: '#/components/parameters/ranges.lease_per_month_high'}
      - {$ref: '#/components/parameters/ranges.requests_per_day_low'}
      - {$ref: '#/components/parameters/ranges.requests_per_day_high'}
      - {$ref: '#/components/parameters/ranges.api_input_price_low'}
      - {$ref: '#/components/parameters/ranges.api_input_price_high'}
      - {$ref: '#/components/parameters/ranges.api_output_price_low'}
      - {$ref: '#/components/parameters/ranges.api_output_price_high'}
      - {$ref: '#/components/parameters/ranges.api_price_change_per_year_low'}
      - {$ref: '#/components/parameters/ranges.api_price_change_per_year_high'}
      - {$ref: '#/components/parameters/ranges.buy_capacity_low'}
      - {$ref: '#/components/parameters/ranges.buy_capacity_high'}
      - {$ref: '#/components/parameters/ranges.rent_capacity_low'}
      - {$ref: '#/components/parameters/ranges.rent_capacity_high'}
      - {$ref: '#/components/parameters/ranges.draws'}
      - {$ref: '#/components/parameters/ranges.seed'}
      - name: include
        in: query
        description: Blocks to add to the answer.
        schema:
          type: array
          items:
            type: string
            enum: [timeline, sensitivity, risk, tradeoffs]
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      responses:
        '200': {$ref: '#/components/responses/compare_xlsx'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: The same as .xlsx
      operationId: post_compare_xlsx
      parameters:
      - name: include
        in: query
        description: Blocks to add to the answer.
        schema:
          type: array
          items:
            type: string
            enum: [timeline, sensitivity, risk, tradeoffs]
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CompareRequest'}
            example:
              workload: {hours_per_week: 30, min_vram_gb: 24}
              site: {location: US-CA}
      responses:
        '200': {$ref: '#/components/responses/compare_xlsx'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/rankings:
    get:
      tags: [Questions]
      summary: GPUs ranked by speed per price, total cost, rent or power, with what a buyer must check
      operationId: get_rankings
      parameters:
      - name: metric
        in: query
        description: Speed per price (purchase, the default), per total cost (ownership), per rent (rental), per
          power (energy), or alone (speed).
        schema:
          type: string
          enum: [purchase, ownership, rental, energy, speed]
        example: ownership
      - name: prices
        in: query
        description: Today's prices (current, the default), or each card's at its launch.
        schema:
          type: string
          enum: [current, launch]
      - name: released_by
        in: query
        description: Only cards released on or before this day.
        schema: {type: string, format: date}
      - name: gpus
        in: query
        description: Only these GPUs, whatever their age. A family, such as H100, means all its members.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: ['4090']
          minItems: 1
          maxItems: 200
        explode: false
      - name: gpu_prices
        in: query
        description: Your own price for one card of each kind. Written as 4090:1800,3090:700.
        schema: {type: string}
      - {$ref: '#/components/parameters/workload.utilization'}
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - {$ref: '#/components/parameters/workload.hours_per_week'}
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - name: workload.task
        in: query
        description: What the GPUs do. Default training. llm_generation is one stream of tokens.
        schema:
          type: string
          enum: [training, inference, llm_generation, image_generation]
        example: inference
      - {$ref: '#/components/parameters/workload.precision'}
      - name: workload.min_vram_gb
        in: query
        description: 'Memory needed on each GPU, as marketed. Unit: GB.'
        schema: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0}
        example: 16
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/buy.gpu'}
      - {$ref: '#/components/parameters/buy.gpu_count'}
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/site.location'}
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - {$ref: '#/components/parameters/site.circuit_w'}
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/rankings_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: GPUs ranked by speed per price, total cost, rent or power, with what a buyer must check
      operationId: post_rankings
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RankingsRequest'}
            example:
              metric: ownership
              workload: {task: inference, min_vram_gb: 16}
      responses:
        '200': {$ref: '#/components/responses/rankings_json'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/rankings.csv:
    get:
      tags: [Questions]
      summary: The same as .csv
      operationId: get_rankings_csv
      parameters:
      - name: metric
        in: query
        description: Speed per price (purchase, the default), per total cost (ownership), per rent (rental), per
          power (energy), or alone (speed).
        schema:
          type: string
          enum: [purchase, ownership, rental, energy, speed]
        example: ownership
      - name: prices
        in: query
        description: Today's prices (current, the default), or each card's at its launch.
        schema:
          type: string
          enum: [current, launch]
      - name: released_by
        in: query
        description: Only cards released on or before this day.
        schema: {type: string, format: date}
      - name: gpus
        in: query
        description: Only these GPUs, whatever their age. A family, such as H100, means all its members.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: ['4090']
          minItems: 1
          maxItems: 200
        explode: false
      - name: gpu_prices
        in: query
        description: Your own price for one card of each kind. Written as 4090:1800,3090:700.
        schema: {type: string}
      - {$ref: '#/components/parameters/workload.utilization'}
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - {$ref: '#/components/parameters/workload.hours_per_week'}
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - name: workload.task
        in: query
        description: What the GPUs do. Default training. llm_generation is one stream of tokens.
        schema:
          type: string
          enum: [training, inference, llm_generation, image_generation]
        example: inference
      - {$ref: '#/components/parameters/workload.precision'}
      - name: workload.min_vram_gb
        in: query
        description: 'Memory needed on each GPU, as marketed. Unit: GB.'
        schema: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0}
        example: 16
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/buy.gpu'}
      - {$ref: '#/components/parameters/buy.gpu_count'}
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/site.location'}
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - {$ref: '#/components/parameters/site.circuit_w'}
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/rankings_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: The same as .csv
      operationId: post_rankings_csv
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RankingsRequest'}
            example:
              metric: ownership
              workload: {task: inference, min_vram_gb: 16}
      responses:
        '200': {$ref: '#/components/responses/rankings_csv'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/memory:
    get:
      tags: [Questions]
      summary: The GPU memory that a model needs, and the smallest setups that hold it
      operationId: get_memory
      parameters:
      - name: workload.model
        in: query
        description: A model from which the memory is worked out. /v1/models lists them.
        schema: {type: string, maxLength: 200}
        example: Llama 3.1 70B
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - name: workload.task
        in: query
        description: What the GPUs do. Default training. llm_generation is one stream of tokens.
        schema:
          type: string
          enum: [training, inference, llm_generation, image_generation]
        example: llm_generation
      - name: workload.precision
        in: query
        description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else 16. Unit:
          bits.'
        schema:
          type: integer
          x-unit: bits
          minimum: 4
          maximum: 32
          enum: [32, 16, 8, 4]
        example: 4
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/workload.min_vram_gb'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - name: gpus
        in: query
        description: Only these GPUs, whatever their age. A family, such as H100, means all its members.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: ['4090']
          minItems: 1
          maxItems: 200
        explode: false
      - name: gpu_prices
        in: query
        description: Your own price for one card of each kind. Written as 4090:1800,3090:700.
        schema: {type: string}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/memory_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: The GPU memory that a model needs, and the smallest setups that hold it
      operationId: post_memory
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MemoryRequest'}
            example:
              workload: {model: Llama 3.1 70B, task: llm_generation, precision: 4}
      responses:
        '200': {$ref: '#/components/responses/memory_json'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/memory.csv:
    get:
      tags: [Questions]
      summary: The same as .csv
      operationId: get_memory_csv
      parameters:
      - name: workload.model
        in: query
        description: A model from which the memory is worked out. /v1/models lists them.
        schema: {type: string, maxLength: 200}
        example: Llama 3.1 70B
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - name: workload.task
        in: query
        description: What the GPUs do. Default training. llm_generation is one stream of tokens.
        schema:
          type: string
          enum: [training, inference, llm_generation, image_generation]
        example: llm_generation
      - name: workload.precision
        in: query
        description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else 16. Unit:
          bits.'
        schema:
          type: integer
          x-unit: bits
          minimum: 4
          maximum: 32
          enum: [32, 16, 8, 4]
        example: 4
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/workload.min_vram_gb'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - name: gpus
        in: query
        description: Only these GPUs, whatever their age. A family, such as H100, means all its members.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: ['4090']
          minItems: 1
          maxItems: 200
        explode: false
      - name: gpu_prices
        in: query
        description: Your own price for one card of each kind. Written as 4090:1800,3090:700.
        schema: {type: string}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/memory_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: The same as .csv
      operationId: post_memory_csv
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MemoryRequest'}
            example:
              workload: {model: Llama 3.1 70B, task: llm_generation, precision: 4}
      responses:
        '200': {$ref: '#/components/responses/memory_csv'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/throughput:
    get:
      tags: [Questions]
      summary: The tokens a second at which one setup serves or trains a model
      operationId: get_throughput
      parameters:
      - name: workload.task
        in: query
        description: 'Default: inference with input_tokens, else training.'
        schema:
          type: string
          enum: [inference, training]
      - name: workload.model
        in: query
        description: A model from which the memory is worked out. /v1/models lists them.
        schema: {type: string, maxLength: 200}
        example: Llama 3.1 8B
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.precision'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - name: workload.input_tokens
        in: query
        description: 'Mean tokens in one request''s prompt. Unit: tokens.'
        schema: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000}
        example: 1000
      - name: workload.output_tokens
        in: query
        description: 'Mean tokens in one reply, its reasoning included. Unit: tokens.'
        schema: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000}
        example: 300
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - name: buy.gpu
        in: query
        description: The GPU.
        schema: {type: string, maxLength: 200}
        example: H100 SXM
      - name: buy.gpu_count
        in: query
        description: 'GPUs that share one copy of the model. Default: the fewest that hold it. Unit: GPUs.'
        schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
      - name: workload.batch_size
        in: query
        description: 'Inference: requests in flight. Training: sequences on each GPU, for its memory.'
        schema: {type: integer, x-unit: '', minimum: 1, maximum: 1000000}
      - name: workload.min_tokens_per_s
        in: query
        description: 'Each user''s stream, which sets the batch unless that is given. Default 30. Unit: tokens/s.'
        schema: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/throughput_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: The tokens a second at which one setup serves or trains a model
      operationId: post_throughput
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ThroughputRequest'}
            example:
              buy: {gpu: H100 SXM}
              workload: {model: Llama 3.1 8B, input_tokens: 1000, output_tokens: 300}
      responses:
        '200': {$ref: '#/components/responses/throughput_json'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/throughput.csv:
    get:
      tags: [Questions]
      summary: The same as .csv
      operationId: get_throughput_csv
      parameters:
      - name: workload.task
        in: query
        description: 'Default: inference with input_tokens, else training.'
        schema:
          type: string
          enum: [inference, training]
      - name: workload.model
        in: query
        description: A model from which the memory is worked out. /v1/models lists them.
        schema: {type: string, maxLength: 200}
        example: Llama 3.1 8B
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.precision'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - name: workload.input_tokens
        in: query
        description: 'Mean tokens in one request''s prompt. Unit: tokens.'
        schema: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000}
        example: 1000
      - name: workload.output_tokens
        in: query
        description: 'Mean tokens in one reply, its reasoning included. Unit: tokens.'
        schema: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000}
        example: 300
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - name: buy.gpu
        in: query
        description: The GPU.
        schema: {type: string, maxLength: 200}
        example: H100 SXM
      - name: buy.gpu_count
        in: query
        description: 'GPUs that share one copy of the model. Default: the fewest that hold it. Unit: GPUs.'
        schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
      - name: workload.batch_size
        in: query
        description: 'Inference: requests in flight. Training: sequences on each GPU, for its memory.'
        schema: {type: integer, x-unit: '', minimum: 1, maximum: 1000000}
      - name: workload.min_tokens_per_s
        in: query
        description: 'Each user''s stream, which sets the batch unless that is given. Default 30. Unit: tokens/s.'
        schema: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/throughput_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: The same as .csv
      operationId: post_throughput_csv
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ThroughputRequest'}
            example:
              buy: {gpu: H100 SXM}
              workload: {model: Llama 3.1 8B, input_tokens: 1000, output_tokens: 300}
      responses:
        '200': {$ref: '#/components/responses/throughput_csv'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/power-limit:
    get:
      tags: [Questions]
      summary: Speed, power and cost over a card's power limits, the best limits, and layouts for a circuit
      operationId: get_power-limit
      parameters:
      - {$ref: '#/components/parameters/workload.utilization'}
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - {$ref: '#/components/parameters/workload.hours_per_week'}
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - {$ref: '#/components/parameters/workload.task'}
      - {$ref: '#/components/parameters/workload.precision'}
      - {$ref: '#/components/parameters/workload.min_vram_gb'}
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - name: buy.gpu
        in: query
        description: The GPU to buy. Without it the catalog is searched.
        schema: {type: string, maxLength: 200}
        example: RTX 3090
      - name: buy.gpu_count
        in: query
        description: 'GPUs to buy. Default: as many as the workload takes. Unit: GPUs.'
        schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
        example: 4
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/site.location'}
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - name: site.circuit_w
        in: query
        description: 'The continuous power that the circuit or supply allows. Unit: W.'
        schema: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0}
        example: 1440
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - name: mixed_gpus
        in: query
        description: Unlike cards in one machine, each with its count. Written as 4090:1,3090:2.
        schema: {type: string}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/power-limit_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: Speed, power and cost over a card's power limits, the best limits, and layouts for a circuit
      operationId: post_power-limit
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PowerLimitRequest'}
            example:
              buy: {gpu: RTX 3090, gpu_count: 4}
              site: {circuit_w: 1440}
      responses:
        '200': {$ref: '#/components/responses/power-limit_json'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/power-limit.csv:
    get:
      tags: [Questions]
      summary: The same as .csv
      operationId: get_power-limit_csv
      parameters:
      - {$ref: '#/components/parameters/workload.utilization'}
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - {$ref: '#/components/parameters/workload.hours_per_week'}
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - {$ref: '#/components/parameters/workload.task'}
      - {$ref: '#/components/parameters/workload.precision'}
      - {$ref: '#/components/parameters/workload.min_vram_gb'}
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - name: buy.gpu
        in: query
        description: The GPU to buy. Without it the catalog is searched.
        schema: {type: string, maxLength: 200}
        example: RTX 3090
      - name: buy.gpu_count
        in: query
        description: 'GPUs to buy. Default: as many as the workload takes. Unit: GPUs.'
        schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
        example: 4
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/site.location'}
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - name: site.circuit_w
        in: query
        description: 'The continuous power that the circuit or supply allows. Unit: W.'
        schema: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0}
        example: 1440
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - name: mixed_gpus
        in: query
        description: Unlike cards in one machine, each with its count. Written as 4090:1,3090:2.
        schema: {type: string}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/power-limit_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: The same as .csv
      operationId: post_power-limit_csv
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PowerLimitRequest'}
            example:
              buy: {gpu: RTX 3090, gpu_count: 4}
              site: {circuit_w: 1440}
      responses:
        '200': {$ref: '#/components/responses/power-limit_csv'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/upgrade:
    get:
      tags: [Questions]
      summary: Keep the GPU that you have, replace it, or keep it and rent the excess
      operationId: get_upgrade
      parameters:
      - name: upgrade.owned_gpu
        in: query
        description: The GPU that you have. Hours are counted on it, unless reference_gpu is given.
        schema: {type: string, maxLength: 200}
        example: RTX 3090
      - {$ref: '#/components/parameters/upgrade.owned_gpu_count'}
      - name: upgrade.sale_price
        in: query
        description: 'What all of them together would sell for today. Default: the catalog''s used price. Unit:
          money.'
        schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
        example: 900
      - {$ref: '#/components/parameters/upgrade.owned_power_w'}
      - {$ref: '#/components/parameters/upgrade.owned_idle_power_w'}
      - {$ref: '#/components/parameters/upgrade.owned_upkeep_per_year'}
      - {$ref: '#/components/parameters/upgrade.owned_relative_speed'}
      - {$ref: '#/components/parameters/upgrade.owned_resale_value'}
      - {$ref: '#/components/parameters/upgrade.owned_electricity_price'}
      - {$ref: '#/components/parameters/upgrade.owned_pue'}
      - {$ref: '#/components/parameters/upgrade.owned_colocation_per_kw_month'}
      - {$ref: '#/components/parameters/upgrade.reuse_host'}
      - name: workload.utilization
        in: query
        description: 'The share of all hours in which the GPUs are busy. A fraction: 0.15 is 15%.'
        schema: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1}
        example: 0.6
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - {$ref: '#/components/parameters/workload.hours_per_week'}
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - {$ref: '#/components/parameters/workload.task'}
      - {$ref: '#/components/parameters/workload.precision'}
      - {$ref: '#/components/parameters/workload.min_vram_gb'}
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/buy.gpu'}
      - {$ref: '#/components/parameters/buy.gpu_count'}
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/site.location'}
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - {$ref: '#/components/parameters/site.circuit_w'}
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/upgrade_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: Keep the GPU that you have, replace it, or keep it and rent the excess
      operationId: post_upgrade
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpgradeRequest'}
            example:
              upgrade: {owned_gpu: RTX 3090, sale_price: 900}
              workload: {utilization: 0.6}
      responses:
        '200': {$ref: '#/components/responses/upgrade_json'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/upgrade.csv:
    get:
      tags: [Questions]
      summary: The same as .csv
      operationId: get_upgrade_csv
      parameters:
      - name: upgrade.owned_gpu
        in: query
        description: The GPU that you have. Hours are counted on it, unless reference_gpu is given.
        schema: {type: string, maxLength: 200}
        example: RTX 3090
      - {$ref: '#/components/parameters/upgrade.owned_gpu_count'}
      - name: upgrade.sale_price
        in: query
        description: 'What all of them together would sell for today. Default: the catalog''s used price. Unit:
          money.'
        schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
        example: 900
      - {$ref: '#/components/parameters/upgrade.owned_power_w'}
      - {$ref: '#/components/parameters/upgrade.owned_idle_power_w'}
      - {$ref: '#/components/parameters/upgrade.owned_upkeep_per_year'}
      - {$ref: '#/components/parameters/upgrade.owned_relative_speed'}
      - {$ref: '#/components/parameters/upgrade.owned_resale_value'}
      - {$ref: '#/components/parameters/upgrade.owned_electricity_price'}
      - {$ref: '#/components/parameters/upgrade.owned_pue'}
      - {$ref: '#/components/parameters/upgrade.owned_colocation_per_kw_month'}
      - {$ref: '#/components/parameters/upgrade.reuse_host'}
      - name: workload.utilization
        in: query
        description: 'The share of all hours in which the GPUs are busy. A fraction: 0.15 is 15%.'
        schema: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1}
        example: 0.6
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - {$ref: '#/components/parameters/workload.hours_per_week'}
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - {$ref: '#/components/parameters/workload.task'}
      - {$ref: '#/components/parameters/workload.precision'}
      - {$ref: '#/components/parameters/workload.min_vram_gb'}
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/buy.gpu'}
      - {$ref: '#/components/parameters/buy.gpu_count'}
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/site.location'}
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - {$ref: '#/components/parameters/site.circuit_w'}
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/upgrade_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
    post:
      tags: [Questions]
      summary: The same as .csv
      operationId: post_upgrade_csv
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpgradeRequest'}
            example:
              upgrade: {owned_gpu: RTX 3090, sale_price: 900}
              workload: {utilization: 0.6}
      responses:
        '200': {$ref: '#/components/responses/upgrade_csv'}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/gpus:
    get:
      tags: [Catalog]
      summary: GPUs, with their specifications and today's prices
      operationId: get_gpus
      parameters:
      - name: gpu
        in: query
        description: Only these GPUs. A family, such as H100, means all its members.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [H100]
          minItems: 1
          maxItems: 200
        explode: false
      - name: vendor
        in: query
        description: Only this maker's.
        schema:
          type: string
          enum: [NVIDIA, AMD, Apple]
      - name: min_vram_gb
        in: query
        description: 'Only those with this much memory. Unit: GB.'
        schema: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0}
        example: 80
      - name: location
        in: query
        description: Prices for a buyer in this country. Default US.
        schema: {type: string, maxLength: 200}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/gpus_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/gpus.csv:
    get:
      tags: [Catalog]
      summary: The same as .csv
      operationId: get_gpus_csv
      parameters:
      - name: gpu
        in: query
        description: Only these GPUs. A family, such as H100, means all its members.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [H100]
          minItems: 1
          maxItems: 200
        explode: false
      - name: vendor
        in: query
        description: Only this maker's.
        schema:
          type: string
          enum: [NVIDIA, AMD, Apple]
      - name: min_vram_gb
        in: query
        description: 'Only those with this much memory. Unit: GB.'
        schema: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0}
        example: 80
      - name: location
        in: query
        description: Prices for a buyer in this country. Default US.
        schema: {type: string, maxLength: 200}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/gpus_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/gpus/{name}:
    get:
      tags: [Catalog]
      summary: One GPU, by any of its names; for a family, the usual member
      operationId: get_gpu
      parameters:
      - name: name
        in: path
        description: A GPU's id or name.
        schema: {type: string, maxLength: 200}
        required: true
        example: '4090'
      - name: location
        in: query
        description: Prices for a buyer in this country. Default US.
        schema: {type: string, maxLength: 200}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/gpu_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '404': {$ref: '#/components/responses/Refused404'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/gpus/{name}.csv:
    get:
      tags: [Catalog]
      summary: The same as .csv
      operationId: get_gpu_csv
      parameters:
      - name: name
        in: path
        description: A GPU's id or name.
        schema: {type: string, maxLength: 200}
        required: true
        example: '4090'
      - name: location
        in: query
        description: Prices for a buyer in this country. Default US.
        schema: {type: string, maxLength: 200}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/gpu_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '404': {$ref: '#/components/responses/Refused404'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/offers:
    get:
      tags: [Catalog]
      summary: Instances for rent, cheapest per GPU first
      operationId: get_offers
      parameters:
      - name: gpu
        in: query
        description: Only these GPUs. A family, such as H100, means all its members.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [H100]
          minItems: 1
          maxItems: 200
        explode: false
        example: [H100]
      - name: provider
        in: query
        description: Only these providers.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [aws]
          minItems: 1
          maxItems: 200
        explode: false
        example: [aws]
      - name: region
        in: query
        description: Only these regions, or those in these countries.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [us-east-1]
          minItems: 1
          maxItems: 200
        explode: false
      - name: plan
        in: query
        description: Only these plans.
        schema:
          type: array
          items:
            type: string
            enum: [on_demand, spot, committed]
          minItems: 1
          maxItems: 200
        explode: false
      - name: gpu_count
        in: query
        description: 'Only instances with this many GPUs. Unit: GPUs.'
        schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
      - name: marketplace
        in: query
        description: Only private hosts, or only clouds.
        schema: {type: boolean}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/offers_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/offers.csv:
    get:
      tags: [Catalog]
      summary: The same as .csv
      operationId: get_offers_csv
      parameters:
      - name: gpu
        in: query
        description: Only these GPUs. A family, such as H100, means all its members.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [H100]
          minItems: 1
          maxItems: 200
        explode: false
        example: [H100]
      - name: provider
        in: query
        description: Only these providers.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [aws]
          minItems: 1
          maxItems: 200
        explode: false
        example: [aws]
      - name: region
        in: query
        description: Only these regions, or those in these countries.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [us-east-1]
          minItems: 1
          maxItems: 200
        explode: false
      - name: plan
        in: query
        description: Only these plans.
        schema:
          type: array
          items:
            type: string
            enum: [on_demand, spot, committed]
          minItems: 1
          maxItems: 200
        explode: false
      - name: gpu_count
        in: query
        description: 'Only instances with this many GPUs. Unit: GPUs.'
        schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
      - name: marketplace
        in: query
        description: Only private hosts, or only clouds.
        schema: {type: boolean}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/offers_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/providers:
    get:
      tags: [Catalog]
      summary: Providers, with their storage and egress prices
      operationId: get_providers
      parameters:
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/providers_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/providers.csv:
    get:
      tags: [Catalog]
      summary: The same as .csv
      operationId: get_providers_csv
      parameters:
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/providers_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/electricity:
    get:
      tags: [Catalog]
      summary: Electricity prices by place and sector
      operationId: get_electricity
      parameters:
      - name: location
        in: query
        description: Only these countries or US states.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [DE]
          minItems: 1
          maxItems: 200
        explode: false
        example: [DE]
      - name: sector
        in: query
        description: Only these sectors.
        schema:
          type: array
          items:
            type: string
            enum: [residential, commercial, industrial]
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/electricity_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/electricity.csv:
    get:
      tags: [Catalog]
      summary: The same as .csv
      operationId: get_electricity_csv
      parameters:
      - name: location
        in: query
        description: Only these countries or US states.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [DE]
          minItems: 1
          maxItems: 200
        explode: false
        example: [DE]
      - name: sector
        in: query
        description: Only these sectors.
        schema:
          type: array
          items:
            type: string
            enum: [residential, commercial, industrial]
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/electricity_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/models:
    get:
      tags: [Catalog]
      summary: The models that workload.model knows
      operationId: get_models
      parameters:
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/models_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/models.csv:
    get:
      tags: [Catalog]
      summary: The same as .csv
      operationId: get_models_csv
      parameters:
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/models_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/catalogs:
    get:
      tags: [Catalog]
      summary: 'Price snapshots: the one in force, then the rest, newest first'
      operationId: get_catalogs
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/catalogs_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/catalogs.csv:
    get:
      tags: [Catalog]
      summary: The same as .csv
      operationId: get_catalogs_csv
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/catalogs_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/prices/history:
    get:
      tags: [Catalog]
      summary: Where rents (week by week) and purchase prices have been going, oldest first
      operationId: get_history
      parameters:
      - name: gpu
        in: query
        description: Only these GPUs. A family, such as H100, means all its members.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [H100]
          minItems: 1
          maxItems: 200
        explode: false
        example: [H100]
      - name: plan
        in: query
        description: Default on_demand.
        schema:
          type: string
          enum: [on_demand, spot, committed]
      - name: provider
        in: query
        description: One provider's prices, instead of the median.
        schema: {type: string, maxLength: 200}
      - name: location
        in: query
        description: Only the purchase prices observed in this country.
        schema: {type: string, maxLength: 200}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/history_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/prices/history.csv:
    get:
      tags: [Catalog]
      summary: The same as .csv
      operationId: get_history_csv
      parameters:
      - name: gpu
        in: query
        description: Only these GPUs. A family, such as H100, means all its members.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [H100]
          minItems: 1
          maxItems: 200
        explode: false
        example: [H100]
      - name: plan
        in: query
        description: Default on_demand.
        schema:
          type: string
          enum: [on_demand, spot, committed]
      - name: provider
        in: query
        description: One provider's prices, instead of the median.
        schema: {type: string, maxLength: 200}
      - name: location
        in: query
        description: Only the purchase prices observed in this country.
        schema: {type: string, maxLength: 200}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/history_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/api-prices:
    get:
      tags: [Catalog]
      summary: Per-token prices by model, cheapest first for three input tokens to one of output
      operationId: get_api-prices
      parameters:
      - name: model
        in: query
        description: Only these models, open or closed.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [llama-3.3-70b]
          minItems: 1
          maxItems: 200
        explode: false
        example: [llama-3.3-70b]
      - name: provider
        in: query
        description: Only these providers.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [deepinfra]
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      responses:
        '200': {$ref: '#/components/responses/api-prices_json'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/api-prices.csv:
    get:
      tags: [Catalog]
      summary: The same as .csv
      operationId: get_api-prices_csv
      parameters:
      - name: model
        in: query
        description: Only these models, open or closed.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [llama-3.3-70b]
          minItems: 1
          maxItems: 200
        explode: false
        example: [llama-3.3-70b]
      - name: provider
        in: query
        description: Only these providers.
        schema:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [deepinfra]
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      responses:
        '200': {$ref: '#/components/responses/api-prices_csv'}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Refused401'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
  /v1/batch:
    post:
      tags: [Questions]
      summary: Buy or rent for each row of a CSV or xlsx file, answered in the same kind of file
      description: 'Each header is a field of `/v1/compare`, or a column of your own, which comes back as it

        was. A header that is nearly a field''s name is refused. Fields in the query, or in the form beside the
        file,

        are defaults for every row. A bad row gets its `error` cell, and the others are answered.


        Limits: 50,000 rows; 100 MB, an xlsx by its unpacked size too;

        150 MB of cells written out as UTF-8; 20,000,000 cells where

        the result is a workbook.'
      operationId: post_batch
      parameters:
      - name: sheet
        in: query
        description: 'The sheet to read. Default: the one whose header names the most fields.'
        schema: {type: string, maxLength: 200}
      - name: keep
        in: query
        description: Headers of your own columns that are, or are like, a field's name.
        schema:
          type: array
          items: {type: string, maxLength: 200}
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/workload.utilization'}
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - {$ref: '#/components/parameters/workload.hours_per_week'}
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - {$ref: '#/components/parameters/workload.task'}
      - {$ref: '#/components/parameters/workload.precision'}
      - {$ref: '#/components/parameters/workload.min_vram_gb'}
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/workload.train_tokens'}
      - {$ref: '#/components/parameters/workload.runs'}
      - {$ref: '#/components/parameters/workload.deadline_days'}
      - {$ref: '#/components/parameters/workload.restart_share'}
      - {$ref: '#/components/parameters/buy.gpu'}
      - {$ref: '#/components/parameters/buy.gpu_count'}
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/buy.tokens_per_s'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/rent.tokens_per_s'}
      - {$ref: '#/components/parameters/site.location'}
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - {$ref: '#/components/parameters/site.circuit_w'}
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/workload.requests_per_s'}
      - {$ref: '#/components/parameters/workload.requests_per_day'}
      - {$ref: '#/components/parameters/workload.service_hours_per_day'}
      - {$ref: '#/components/parameters/workload.use'}
      - {$ref: '#/components/parameters/workload.input_tokens'}
      - {$ref: '#/components/parameters/workload.output_tokens'}
      - {$ref: '#/components/parameters/workload.cached_share'}
      - {$ref: '#/components/parameters/workload.peak_factor'}
      - {$ref: '#/components/parameters/workload.spare_replicas'}
      - {$ref: '#/components/parameters/buy.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/buy.gpus_per_replica'}
      - {$ref: '#/components/parameters/rent.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/rent.gpus_per_replica'}
      - {$ref: '#/components/parameters/api.model'}
      - {$ref: '#/components/parameters/api.providers'}
      - {$ref: '#/components/parameters/api.input_price'}
      - {$ref: '#/components/parameters/api.output_price'}
      - {$ref: '#/components/parameters/api.cached_input_price'}
      - {$ref: '#/components/parameters/api.price_change_per_year'}
      - {$ref: '#/components/parameters/api.surcharge'}
      - {$ref: '#/components/parameters/errors'}
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file: {type: string, format: binary}
              required: [file]
          text/csv:
            schema: {type: string}
            example: 'team,utilization,min_vram_gb

              Vision,40%,24

              '
          application/octet-stream:
            schema: {type: string, format: binary}
      responses:
        '200':
          description: Your columns, then verdict, savings, buy.total, rent.total, break_even.days, break_even.busy_hours,
            break_even.utilization, break_even.hourly_price, currency, horizon_months, internal_rate_of_return,
            buy.gpu, buy.gpu_count, buy.condition, buy.relative_speed, buy.power_w, buy.per_gpu_hour, buy.carbon_kg,
            buy.costs.purchase, buy.costs.electricity, buy.costs.upkeep, buy.costs.colocation, buy.costs.overflow,
            buy.costs.resale, buy.costs.tax, rent.provider, rent.instance, rent.region, rent.plan, rent.gpu, rent.gpu_count,
            rent.relative_speed, rent.hourly_price, rent.per_gpu_hour, rent.carbon_kg, rent.costs.compute, rent.costs.upfront,
            rent.costs.storage, rent.costs.egress, rent.costs.tax, typical_rent.hourly_price, typical_rent.total,
            typical_rent.verdict, summary, warnings, catalog.id, error, buy.price_count, rent.price_count, buy.machine,
            buy.machine_count, buy.tokens_per_s, buy.run_days, rent.tokens_per_s, rent.run_days, api.total, api.provider,
            api.model, api.input_price, api.cached_input_price, api.output_price, api.per_million_tokens, api.costs.input,
            api.costs.cached_input, api.costs.output, api.costs.tax, break_even.requests_per_day, buy.replicas,
            buy.gpus_per_replica, buy.capacity_requests_per_s, buy.per_million_tokens, rent.replicas, rent.gpus_per_replica,
            rent.capacity_requests_per_s, rent.per_million_tokens, buy.costs.financing, buy.costs.lease, buy.costs.credits,
            rent.costs.credits. A name that your columns have already becomes `result.NAME`.
          headers:
            Batch-Rows:
              description: Rows in the result.
              schema: {type: integer}
            Batch-Failed-Rows:
              description: Those of them with an `error`.
              schema: {type: integer}
          content:
            text/csv:
              schema: {type: string}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/plain:
              schema: {type: string}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
        '503': {$ref: '#/components/responses/Refused503'}
  /v1/batch.csv:
    post:
      tags: [Questions]
      summary: The same, always as .csv
      description: 'Each header is a field of `/v1/compare`, or a column of your own, which comes back as it

        was. A header that is nearly a field''s name is refused. Fields in the query, or in the form beside the
        file,

        are defaults for every row. A bad row gets its `error` cell, and the others are answered.


        Limits: 50,000 rows; 100 MB, an xlsx by its unpacked size too;

        150 MB of cells written out as UTF-8; 20,000,000 cells where

        the result is a workbook.'
      operationId: post_batch_csv
      parameters:
      - name: sheet
        in: query
        description: 'The sheet to read. Default: the one whose header names the most fields.'
        schema: {type: string, maxLength: 200}
      - name: keep
        in: query
        description: Headers of your own columns that are, or are like, a field's name.
        schema:
          type: array
          items: {type: string, maxLength: 200}
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/workload.utilization'}
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - {$ref: '#/components/parameters/workload.hours_per_week'}
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - {$ref: '#/components/parameters/workload.task'}
      - {$ref: '#/components/parameters/workload.precision'}
      - {$ref: '#/components/parameters/workload.min_vram_gb'}
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/workload.train_tokens'}
      - {$ref: '#/components/parameters/workload.runs'}
      - {$ref: '#/components/parameters/workload.deadline_days'}
      - {$ref: '#/components/parameters/workload.restart_share'}
      - {$ref: '#/components/parameters/buy.gpu'}
      - {$ref: '#/components/parameters/buy.gpu_count'}
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/buy.tokens_per_s'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/rent.tokens_per_s'}
      - {$ref: '#/components/parameters/site.location'}
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - {$ref: '#/components/parameters/site.circuit_w'}
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/workload.requests_per_s'}
      - {$ref: '#/components/parameters/workload.requests_per_day'}
      - {$ref: '#/components/parameters/workload.service_hours_per_day'}
      - {$ref: '#/components/parameters/workload.use'}
      - {$ref: '#/components/parameters/workload.input_tokens'}
      - {$ref: '#/components/parameters/workload.output_tokens'}
      - {$ref: '#/components/parameters/workload.cached_share'}
      - {$ref: '#/components/parameters/workload.peak_factor'}
      - {$ref: '#/components/parameters/workload.spare_replicas'}
      - {$ref: '#/components/parameters/buy.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/buy.gpus_per_replica'}
      - {$ref: '#/components/parameters/rent.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/rent.gpus_per_replica'}
      - {$ref: '#/components/parameters/api.model'}
      - {$ref: '#/components/parameters/api.providers'}
      - {$ref: '#/components/parameters/api.input_price'}
      - {$ref: '#/components/parameters/api.output_price'}
      - {$ref: '#/components/parameters/api.cached_input_price'}
      - {$ref: '#/components/parameters/api.price_change_per_year'}
      - {$ref: '#/components/parameters/api.surcharge'}
      - {$ref: '#/components/parameters/errors'}
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file: {type: string, format: binary}
              required: [file]
          text/csv:
            schema: {type: string}
            example: 'team,utilization,min_vram_gb

              Vision,40%,24

              '
          application/octet-stream:
            schema: {type: string, format: binary}
      responses:
        '200':
          description: Your columns, then verdict, savings, buy.total, rent.total, break_even.days, break_even.busy_hours,
            break_even.utilization, break_even.hourly_price, currency, horizon_months, internal_rate_of_return,
            buy.gpu, buy.gpu_count, buy.condition, buy.relative_speed, buy.power_w, buy.per_gpu_hour, buy.carbon_kg,
            buy.costs.purchase, buy.costs.electricity, buy.costs.upkeep, buy.costs.colocation, buy.costs.overflow,
            buy.costs.resale, buy.costs.tax, rent.provider, rent.instance, rent.region, rent.plan, rent.gpu, rent.gpu_count,
            rent.relative_speed, rent.hourly_price, rent.per_gpu_hour, rent.carbon_kg, rent.costs.compute, rent.costs.upfront,
            rent.costs.storage, rent.costs.egress, rent.costs.tax, typical_rent.hourly_price, typical_rent.total,
            typical_rent.verdict, summary, warnings, catalog.id, error, buy.price_count, rent.price_count, buy.machine,
            buy.machine_count, buy.tokens_per_s, buy.run_days, rent.tokens_per_s, rent.run_days, api.total, api.provider,
            api.model, api.input_price, api.cached_input_price, api.output_price, api.per_million_tokens, api.costs.input,
            api.costs.cached_input, api.costs.output, api.costs.tax, break_even.requests_per_day, buy.replicas,
            buy.gpus_per_replica, buy.capacity_requests_per_s, buy.per_million_tokens, rent.replicas, rent.gpus_per_replica,
            rent.capacity_requests_per_s, rent.per_million_tokens, buy.costs.financing, buy.costs.lease, buy.costs.credits,
            rent.costs.credits. A name that your columns have already becomes `result.NAME`.
          headers:
            Batch-Rows:
              description: Rows in the result.
              schema: {type: integer}
            Batch-Failed-Rows:
              description: Those of them with an `error`.
              schema: {type: integer}
          content:
            text/csv:
              schema: {type: string}
            text/plain:
              schema: {type: string}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
        '503': {$ref: '#/components/responses/Refused503'}
  /v1/batch.xlsx:
    post:
      tags: [Questions]
      summary: The same, always as .xlsx
      description: 'Each header is a field of `/v1/compare`, or a column of your own, which comes back as it

        was. A header that is nearly a field''s name is refused. Fields in the query, or in the form beside the
        file,

        are defaults for every row. A bad row gets its `error` cell, and the others are answered.


        Limits: 50,000 rows; 100 MB, an xlsx by its unpacked size too;

        150 MB of cells written out as UTF-8; 20,000,000 cells where

        the result is a workbook.'
      operationId: post_batch_xlsx
      parameters:
      - name: sheet
        in: query
        description: 'The sheet to read. Default: the one whose header names the most fields.'
        schema: {type: string, maxLength: 200}
      - name: keep
        in: query
        description: Headers of your own columns that are, or are like, a field's name.
        schema:
          type: array
          items: {type: string, maxLength: 200}
          minItems: 1
          maxItems: 200
        explode: false
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/workload.utilization'}
      - {$ref: '#/components/parameters/workload.hours_per_day'}
      - {$ref: '#/components/parameters/workload.hours_per_week'}
      - {$ref: '#/components/parameters/workload.hours_per_month'}
      - {$ref: '#/components/parameters/workload.hours_total'}
      - {$ref: '#/components/parameters/workload.gpu_count'}
      - {$ref: '#/components/parameters/workload.reference_gpu'}
      - {$ref: '#/components/parameters/workload.pattern'}
      - {$ref: '#/components/parameters/workload.task'}
      - {$ref: '#/components/parameters/workload.precision'}
      - {$ref: '#/components/parameters/workload.min_vram_gb'}
      - {$ref: '#/components/parameters/workload.model'}
      - {$ref: '#/components/parameters/workload.parameters_b'}
      - {$ref: '#/components/parameters/workload.method'}
      - {$ref: '#/components/parameters/workload.context_tokens'}
      - {$ref: '#/components/parameters/workload.batch_size'}
      - {$ref: '#/components/parameters/workload.max_slowdown'}
      - {$ref: '#/components/parameters/workload.min_tokens_per_s'}
      - {$ref: '#/components/parameters/workload.needs_cuda'}
      - {$ref: '#/components/parameters/workload.gpus_per_job'}
      - {$ref: '#/components/parameters/workload.kv_precision'}
      - {$ref: '#/components/parameters/workload.checkpointing'}
      - {$ref: '#/components/parameters/workload.memory_saver'}
      - {$ref: '#/components/parameters/workload.train_tokens'}
      - {$ref: '#/components/parameters/workload.runs'}
      - {$ref: '#/components/parameters/workload.deadline_days'}
      - {$ref: '#/components/parameters/workload.restart_share'}
      - {$ref: '#/components/parameters/buy.gpu'}
      - {$ref: '#/components/parameters/buy.gpu_count'}
      - {$ref: '#/components/parameters/buy.gpu_price'}
      - {$ref: '#/components/parameters/buy.host_price'}
      - {$ref: '#/components/parameters/buy.system_price'}
      - {$ref: '#/components/parameters/buy.condition'}
      - {$ref: '#/components/parameters/buy.budget'}
      - {$ref: '#/components/parameters/buy.power_w'}
      - {$ref: '#/components/parameters/buy.idle_power_w'}
      - {$ref: '#/components/parameters/buy.power_limit_w'}
      - {$ref: '#/components/parameters/buy.upkeep_per_year'}
      - {$ref: '#/components/parameters/buy.resale_value'}
      - {$ref: '#/components/parameters/buy.lead_time_months'}
      - {$ref: '#/components/parameters/buy.surcharge'}
      - {$ref: '#/components/parameters/buy.relative_speed'}
      - {$ref: '#/components/parameters/buy.selling_cost'}
      - {$ref: '#/components/parameters/buy.loan_rate'}
      - {$ref: '#/components/parameters/buy.loan_months'}
      - {$ref: '#/components/parameters/buy.down_payment'}
      - {$ref: '#/components/parameters/buy.lease_per_month'}
      - {$ref: '#/components/parameters/buy.lease_months'}
      - {$ref: '#/components/parameters/buy.buyout_price'}
      - {$ref: '#/components/parameters/buy.tokens_per_s'}
      - {$ref: '#/components/parameters/rent.gpu'}
      - {$ref: '#/components/parameters/rent.gpu_count'}
      - {$ref: '#/components/parameters/rent.providers'}
      - {$ref: '#/components/parameters/rent.regions'}
      - {$ref: '#/components/parameters/rent.instances'}
      - {$ref: '#/components/parameters/rent.plans'}
      - {$ref: '#/components/parameters/rent.marketplaces'}
      - {$ref: '#/components/parameters/rent.hourly_price'}
      - {$ref: '#/components/parameters/rent.upfront_price'}
      - {$ref: '#/components/parameters/rent.commitment_months'}
      - {$ref: '#/components/parameters/rent.storage_gb'}
      - {$ref: '#/components/parameters/rent.storage_price'}
      - {$ref: '#/components/parameters/rent.egress_gb_per_month'}
      - {$ref: '#/components/parameters/rent.egress_price'}
      - {$ref: '#/components/parameters/rent.overhead_share'}
      - {$ref: '#/components/parameters/rent.price_change_per_year'}
      - {$ref: '#/components/parameters/rent.surcharge'}
      - {$ref: '#/components/parameters/rent.relative_speed'}
      - {$ref: '#/components/parameters/rent.overflow_price'}
      - {$ref: '#/components/parameters/rent.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/rent.gpu_hour_price'}
      - {$ref: '#/components/parameters/rent.credits'}
      - {$ref: '#/components/parameters/rent.credits_months'}
      - {$ref: '#/components/parameters/rent.tokens_per_s'}
      - {$ref: '#/components/parameters/site.location'}
      - {$ref: '#/components/parameters/site.sector'}
      - {$ref: '#/components/parameters/site.electricity_price'}
      - {$ref: '#/components/parameters/site.electricity_change_per_year'}
      - {$ref: '#/components/parameters/site.pue'}
      - {$ref: '#/components/parameters/site.colocation_per_kw_month'}
      - {$ref: '#/components/parameters/site.circuit_w'}
      - {$ref: '#/components/parameters/site.carbon_g_per_kwh'}
      - {$ref: '#/components/parameters/finance.horizon_months'}
      - {$ref: '#/components/parameters/finance.discount_rate'}
      - {$ref: '#/components/parameters/finance.tax_rate'}
      - {$ref: '#/components/parameters/finance.depreciation'}
      - {$ref: '#/components/parameters/finance.depreciation_years'}
      - {$ref: '#/components/parameters/currency'}
      - {$ref: '#/components/parameters/exchange_rate'}
      - {$ref: '#/components/parameters/catalog'}
      - {$ref: '#/components/parameters/workload.requests_per_s'}
      - {$ref: '#/components/parameters/workload.requests_per_day'}
      - {$ref: '#/components/parameters/workload.service_hours_per_day'}
      - {$ref: '#/components/parameters/workload.use'}
      - {$ref: '#/components/parameters/workload.input_tokens'}
      - {$ref: '#/components/parameters/workload.output_tokens'}
      - {$ref: '#/components/parameters/workload.cached_share'}
      - {$ref: '#/components/parameters/workload.peak_factor'}
      - {$ref: '#/components/parameters/workload.spare_replicas'}
      - {$ref: '#/components/parameters/buy.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/buy.gpus_per_replica'}
      - {$ref: '#/components/parameters/rent.capacity_requests_per_s'}
      - {$ref: '#/components/parameters/rent.gpus_per_replica'}
      - {$ref: '#/components/parameters/api.model'}
      - {$ref: '#/components/parameters/api.providers'}
      - {$ref: '#/components/parameters/api.input_price'}
      - {$ref: '#/components/parameters/api.output_price'}
      - {$ref: '#/components/parameters/api.cached_input_price'}
      - {$ref: '#/components/parameters/api.price_change_per_year'}
      - {$ref: '#/components/parameters/api.surcharge'}
      - {$ref: '#/components/parameters/errors'}
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file: {type: string, format: binary}
              required: [file]
          text/csv:
            schema: {type: string}
            example: 'team,utilization,min_vram_gb

              Vision,40%,24

              '
          application/octet-stream:
            schema: {type: string, format: binary}
      responses:
        '200':
          description: Your columns, then verdict, savings, buy.total, rent.total, break_even.days, break_even.busy_hours,
            break_even.utilization, break_even.hourly_price, currency, horizon_months, internal_rate_of_return,
            buy.gpu, buy.gpu_count, buy.condition, buy.relative_speed, buy.power_w, buy.per_gpu_hour, buy.carbon_kg,
            buy.costs.purchase, buy.costs.electricity, buy.costs.upkeep, buy.costs.colocation, buy.costs.overflow,
            buy.costs.resale, buy.costs.tax, rent.provider, rent.instance, rent.region, rent.plan, rent.gpu, rent.gpu_count,
            rent.relative_speed, rent.hourly_price, rent.per_gpu_hour, rent.carbon_kg, rent.costs.compute, rent.costs.upfront,
            rent.costs.storage, rent.costs.egress, rent.costs.tax, typical_rent.hourly_price, typical_rent.total,
            typical_rent.verdict, summary, warnings, catalog.id, error, buy.price_count, rent.price_count, buy.machine,
            buy.machine_count, buy.tokens_per_s, buy.run_days, rent.tokens_per_s, rent.run_days, api.total, api.provider,
            api.model, api.input_price, api.cached_input_price, api.output_price, api.per_million_tokens, api.costs.input,
            api.costs.cached_input, api.costs.output, api.costs.tax, break_even.requests_per_day, buy.replicas,
            buy.gpus_per_replica, buy.capacity_requests_per_s, buy.per_million_tokens, rent.replicas, rent.gpus_per_replica,
            rent.capacity_requests_per_s, rent.per_million_tokens, buy.costs.financing, buy.costs.lease, buy.costs.credits,
            rent.costs.credits. A name that your columns have already becomes `result.NAME`.
          headers:
            Batch-Rows:
              description: Rows in the result.
              schema: {type: integer}
            Batch-Failed-Rows:
              description: Those of them with an `error`.
              schema: {type: integer}
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/plain:
              schema: {type: string}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
        '503': {$ref: '#/components/responses/Refused503'}
  /v1/fleet:
    post:
      tags: [Questions]
      summary: How many GPUs to own and to reserve, renting the peaks, from a log of real usage
      operationId: post_fleet
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/FleetRequest'}
            example:
              usage: [2, 2, 3, 8, 6, 2.5]
              buy: {gpu: RTX 4090}
          multipart/form-data:
            schema: {$ref: '#/components/schemas/FleetUploadRequest'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FleetAnswer'}
            text/plain:
              schema: {type: string}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
        '503': {$ref: '#/components/responses/Refused503'}
  /v1/fleet.csv:
    post:
      tags: [Questions]
      summary: The same as .csv
      operationId: post_fleet_csv
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/FleetRequest'}
            example:
              usage: [2, 2, 3, 8, 6, 2.5]
              buy: {gpu: RTX 4090}
          multipart/form-data:
            schema: {$ref: '#/components/schemas/FleetUploadRequest'}
      responses:
        '200':
          description: '`table=answer`: own_gpus, own_machines, total, rent_all_total, own_peak_total, savings,
            currency, horizon_months, usage.hours, usage.gpu_hours, usage.peak_gpus, rented_share, buy.gpu, buy.gpu_count,
            buy.price, rent.provider, rent.gpu, rent.gpu_hour_price, summary, warnings, catalog.id, usage.billed,
            reserved_gpus, reserved.provider, reserved.gpu, reserved.gpu_hour_price, reserved.commitment_months,
            on_demand_total, paid_per_month, total_per_month.


            `table=curve`: own_gpus, total, currency, reserved_gpus.


            `table=scenarios`: demand_factor, own_gpus, total, rent_all_total, planned_total, currency, reserved_gpus.


            `table=assumptions`: field, value, origin, source, date, currency.'
          content:
            text/csv:
              schema: {type: string}
            text/plain:
              schema: {type: string}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
        '503': {$ref: '#/components/responses/Refused503'}
  /v1/quotes:
    post:
      tags: [Questions]
      summary: Quotes to buy, lease, rent or call an API, ranked for the same work and horizon
      operationId: post_quotes
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/field'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/QuotesRequest'}
            example:
              workload: {utilization: 0.6}
              quotes:
              - name: Server
                buy: {gpu: H100, gpu_count: 8, system_price: 265000}
              - name: On demand
                rent: {gpu: H100, gpu_count: 8, gpu_hour_price: 2.9}
          multipart/form-data:
            schema: {$ref: '#/components/schemas/QuotesUploadRequest'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/QuotesAnswer'}
            text/plain:
              schema: {type: string}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
        '503': {$ref: '#/components/responses/Refused503'}
  /v1/quotes.csv:
    post:
      tags: [Questions]
      summary: The same as .csv
      operationId: post_quotes_csv
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      - {$ref: '#/components/parameters/table'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/QuotesRequest'}
            example:
              workload: {utilization: 0.6}
              quotes:
              - name: Server
                buy: {gpu: H100, gpu_count: 8, system_price: 265000}
              - name: On demand
                rent: {gpu: H100, gpu_count: 8, gpu_hour_price: 2.9}
          multipart/form-data:
            schema: {$ref: '#/components/schemas/QuotesUploadRequest'}
      responses:
        '200':
          description: '`table=items`: name, side, terms, total, extra, currency, per_gpu_hour, per_million_tokens,
            gpu, gpu_count, relative_speed, against_market, price_to_win.field, price_to_win.value, quoted_in, left_out,
            cash_at_start, costs.purchase, costs.electricity, costs.upkeep, costs.colocation, costs.overflow, costs.resale,
            costs.financing, costs.lease, costs.compute, costs.upfront, costs.storage, costs.egress, costs.input,
            costs.cached_input, costs.output, costs.credits, costs.tax.


            `table=cash`: name, year, cash, currency.


            `table=winners`: from_utilization, to_utilization, name.


            `table=assumptions`: name, field, value, origin, source, date, currency.'
          content:
            text/csv:
              schema: {type: string}
            text/plain:
              schema: {type: string}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
        '503': {$ref: '#/components/responses/Refused503'}
  /v1/quotes.xlsx:
    post:
      tags: [Questions]
      summary: The same as .xlsx
      operationId: post_quotes_xlsx
      parameters:
      - {$ref: '#/components/parameters/decimal'}
      - {$ref: '#/components/parameters/errors'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/QuotesRequest'}
            example:
              workload: {utilization: 0.6}
              quotes:
              - name: Server
                buy: {gpu: H100, gpu_count: 8, system_price: 265000}
              - name: On demand
                rent: {gpu: H100, gpu_count: 8, gpu_hour_price: 2.9}
          multipart/form-data:
            schema: {$ref: '#/components/schemas/QuotesUploadRequest'}
      responses:
        '200':
          description: A workbook of live formulas.
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/plain:
              schema: {type: string}
        '400': {$ref: '#/components/responses/Refused400'}
        '401': {$ref: '#/components/responses/Refused401'}
        '408': {$ref: '#/components/responses/Refused408'}
        '413': {$ref: '#/components/responses/Refused413'}
        '414': {$ref: '#/components/responses/Refused414'}
        '422': {$ref: '#/components/responses/Refused422'}
        '431': {$ref: '#/components/responses/Refused431'}
        '503': {$ref: '#/components/responses/Refused503'}
  /healthz:
    get:
      operationId: get_health
      tags: [Service]
      summary: Liveness
      security: []
      responses:
        '200':
          description: The server can answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
        '414': {$ref: '#/components/responses/Refused414'}
        '431': {$ref: '#/components/responses/Refused431'}
  /metrics:
    get:
      operationId: get_metrics
      tags: [Service]
      summary: Requests and their durations over all workers, and the catalog's age
      security: []
      responses:
        '200':
          description: In Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
        '414': {$ref: '#/components/responses/Refused414'}
        '431': {$ref: '#/components/responses/Refused431'}
openapi: 3.1.0
components:
  schemas:
    FieldProblem:
      type: object
      properties:
        field: {type: string, description: The dotted name.}
        message: {type: string, description: 'What is wrong, and the remedy.'}
      required: [field, message]
    Problem:
      type: object
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        errors:
          type: array
          items: {$ref: '#/components/schemas/FieldProblem'}
      required: [detail, errors, status, title, type]
    WorkloadFields:
      type: object
      properties:
        utilization: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1, description: 'The share of all
            hours in which the GPUs are busy. A fraction: 0.15 is 15%.'}
        hours_per_day: {type: number, x-unit: h/day, exclusiveMinimum: 0, maximum: 24, description: 'Busy hours
            a day, on every day of the week. Unit: h/day.'}
        hours_per_week: {type: number, x-unit: h/week, exclusiveMinimum: 0, maximum: 168.0, description: 'Busy hours
            a week. Unit: h/week.'}
        hours_per_month: {type: number, x-unit: h/month, exclusiveMinimum: 0, maximum: 730.0, description: 'Busy
            hours a month. Unit: h/month.'}
        hours_total: {type: number, x-unit: h, exclusiveMinimum: 0, maximum: 175200.0, description: 'Busy hours
            in all, spread over the horizon. Unit: h.'}
        gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs busy at once. Default:
            the count to buy or rent, else what the model takes. Unit: GPUs.'}
        reference_gpu:
          type: string
          maxLength: 200
          examples: [RTX 4090]
          description: 'The GPU that the hours were counted on. Default: the GPU to buy or rent, else one by the
            memory needed.'
        pattern:
          type: string
          enum: [batch, interactive]
          description: 'batch (default): the work is fixed, so a faster GPU needs fewer hours. interactive (default
            for llm_generation): the hours are fixed.'
        task:
          type: string
          enum: [training, inference, llm_generation, image_generation]
          description: What the GPUs do. Default training. llm_generation is one stream of tokens.
        precision:
          type: integer
          x-unit: bits
          minimum: 4
          maximum: 32
          enum: [32, 16, 8, 4]
          description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else 16.
            Unit: bits.'
        min_vram_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0, description: 'Memory needed on each
            GPU, as marketed. Unit: GB.'}
        model:
          type: string
          maxLength: 200
          examples: [Llama 3.1 70B]
          description: A model from which the memory is worked out. /v1/models lists them.
        parameters_b: {type: number, x-unit: B, exclusiveMinimum: 0, maximum: 100000.0, description: 'A model''s
            size in billions of parameters. Unit: B.'}
        method:
          type: string
          enum: [full, lora, qlora]
          description: 'How the model is trained. Default: qlora at 4 bits, else full.'
        context_tokens: {type: integer, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Tokens in
            one sequence, prompt and reply together. Default: 2,048 in training, else 4,096. Unit: tokens.'}
        batch_size: {type: integer, x-unit: '', minimum: 1, maximum: 1000000, description: Sequences or images at
            once. Default 1.}
        max_slowdown: {type: number, x-unit: x, minimum: 0.001, maximum: 1000000.0, description: The search leaves
            out setups more than this many times slower than the reference. Default 2.}
        min_tokens_per_s: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0, description: 'The
            slowest stream that will do: for traffic at the peak (default 30), or for llm_generation with a model.
            It replaces max_slowdown. Unit: tokens/s.'}
        needs_cuda: {type: boolean, description: 'Whether AMD and Apple are left out. Default true, but false for
            llm_generation or if you name one.'}
        gpus_per_job: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'How many one job
            needs in one machine. Default: all for training, else what the model takes. Unit: GPUs.'}
        kv_precision:
          type: integer
          x-unit: bits
          minimum: 8
          maximum: 16
          enum: [16, 8]
          description: 'Bits in each number of the model''s cache. Default 16. Unit: bits.'
        checkpointing: {type: boolean, description: 'Whether training recomputes activations, which saves memory
            and costs time. Default: only where memory needs it.'}
        memory_saver:
          type: string
          enum: [none, chunked_loss, pure_16bit, 8bit_optimizer, fused_step, offload_optimizer, offload_all]
          description: How training saves memory beyond checkpointing. Default chunked_loss.
        train_tokens: {type: number, x-unit: tokens, minimum: 1, maximum: 1.0e+16, description: 'The amount of work:
            the tokens of one training run, all epochs together. Needs a model, or tokens_per_s on both sides. Unit:
            tokens.'}
        runs: {type: integer, x-unit: runs, minimum: 1, maximum: 1000000, description: 'Training runs within the
            horizon. Default 1. Unit: runs.'}
        deadline_days: {type: number, x-unit: days, minimum: 0.001, maximum: 10000, description: 'The longest that
            one run may take. It replaces max_slowdown. Default 30. Unit: days.'}
        restart_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The time that restarts
            and evaluation add to a run at a modelled speed. Default: by its GPUs. A fraction: 0.15 is 15%.'}
        requests_per_s: {type: number, x-unit: requests/s, exclusiveMinimum: 0, maximum: 10000000.0, description: 'Mean
            requests a second in service hours. Unit: requests/s.'}
        requests_per_day: {type: number, x-unit: requests/day, exclusiveMinimum: 0, maximum: 100000000000.0, description: 'Requests
            in a whole day. Unit: requests/day.'}
        service_hours_per_day: {type: number, x-unit: h/day, minimum: 0.01, maximum: 24, description: 'Outside them
            rented GPUs are stopped and owned ones idle. Default 24. Unit: h/day.'}
        use:
          type: string
          enum: [chat, rag, coding_agent, extraction]
          description: Gives the usual tokens and cached share of a request. Default chat.
        input_tokens: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Mean tokens in
            one request''s prompt. Unit: tokens.'}
        output_tokens: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Mean tokens
            in one reply, its reasoning included. Unit: tokens.'}
        cached_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of input that
            repeats a cached prefix. Default 0 with your own input_tokens. A fraction: 0.15 is 15%.'}
        peak_factor: {type: number, x-unit: x, minimum: 1, maximum: 1000, description: Peak over mean traffic. Default
            2.}
        spare_replicas: {type: integer, x-unit: '', minimum: 0, maximum: 1000, description: Replicas kept beyond
            the peak's. Default 0.}
      additionalProperties: false
    BuyFields:
      type: object
      properties:
        gpu:
          type: string
          maxLength: 200
          examples: [RTX 3090]
          description: The GPU to buy. Without it the catalog is searched.
        gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to buy. Default:
            as many as the workload takes. Unit: GPUs.'}
        gpu_price: {type: number, x-unit: money/GPU, minimum: 0, maximum: 1000000000000.0, description: 'The price
            of each GPU. Needs buy.gpu. Unit: money/GPU.'}
        host_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The rest of
            the machine, or of all machines. 0 if you have a PC for the cards. Unit: money.'}
        system_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The whole
            purchase, instead of gpu_price and host_price. Unit: money.'}
        condition:
          type: string
          enum: [new, used, any]
          description: Whether used hardware will do. Default any.
        budget: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The most that
            the purchase may cost, with its surcharge. Unit: money.'}
        power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase at
            the wall while busy. Unit: W.'}
        idle_power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase
            at the wall while not busy. 0 if it is switched off. Unit: W.'}
        power_limit_w: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0, description: 'A limit
            on each GPU. Changes speed, and power unless power_w is given. Unit: W.'}
        upkeep_per_year: {type: number, x-unit: money/year, minimum: 0, maximum: 1000000000000.0, description: 'Administration,
            support and repairs. Unit: money/year.'}
        resale_value: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'What the
            purchase sells for at the horizon. Unit: money.'}
        lead_time_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'Months until it
            arrives; the work is rented meanwhile. Unit: months.'}
        surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to the purchase,
            such as sales tax. Default: a household''s VAT, else 0. A fraction: 0.15 is 15%.'}
        relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own measurement
            of the bought setup's throughput over the reference's.}
        selling_cost: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the resale
            lost to fees and shipping. Default 0 with your own resale_value. A fraction: 0.15 is 15%.'}
        loan_rate: {type: number, x-unit: share/year, minimum: 0, maximum: 1, description: 'The interest on a loan
            for the purchase, a twelfth of it each month. A fraction a year.'}
        loan_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The loan''s level monthly
            payments. Default: the horizon. Unit: months.'}
        down_payment: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the purchase
            that is not borrowed. Default 0. A fraction: 0.15 is 15%.'}
        lease_per_month: {type: number, x-unit: money/month, minimum: 0, maximum: 1000000000000.0, description: 'Paid
            as each month starts, for the whole machine, instead of a purchase price. Unit: money/month.'}
        lease_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'Paid in full once
            begun. Default: the horizon. Unit: months.'}
        buyout_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Paid as
            the lease ends, to keep the machine. Without it the lease renews, and there is no resale. Unit: money.'}
        tokens_per_s: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0, description: 'For
            train_tokens: your own measurement of the whole bought setup. Unit: tokens/s.'}
        capacity_requests_per_s: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0, description: 'Your
            own measurement of one replica of the bought setup, at min_tokens_per_s. Unit: requests/s.'}
        gpus_per_replica: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'Lets one setup
            hold several replicas. Default: all its GPUs if given, else searched. Unit: GPUs.'}
      additionalProperties: false
    RentFields:
      type: object
      properties:
        gpu:
          type: string
          maxLength: 200
          examples: [H100]
          description: The GPU to rent. A family, such as H100, means any of its members.
        gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to rent. Default:
            as many as the workload takes. Unit: GPUs.'}
        providers:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [aws]
          minItems: 1
          maxItems: 200
          description: Only these providers. /v1/providers lists them.
        regions:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [EU]
          minItems: 1
          maxItems: 200
          description: Only these regions, or those in these countries or US states, or in the EU.
        instances:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [p5.48xlarge]
          minItems: 1
          maxItems: 200
          description: Only these instance types.
        plans:
          type: array
          items:
            type: string
            enum: [on_demand, spot, committed]
          minItems: 1
          maxItems: 200
          description: The plans to consider. Default on_demand.
        marketplaces: {type: boolean, description: 'Whether private hosts (Vast, RunPod Community) count. Default
            false.'}
        hourly_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'Your own
            quote for the whole rented setup, instead of the catalog. Unit: money/h.'}
        upfront_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Your quote''s
            payment at the start of each term. Needs commitment_months. Unit: money.'}
        commitment_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'The term of your
            quote, or of the offers to search. Unit: months.'}
        storage_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000000.0, description: 'Storage, billed
            whether the instance runs or not. Default 0. Unit: GB.'}
        storage_price: {type: number, x-unit: money/GB/month, minimum: 0, maximum: 1000000000000.0, description: 'Per
            GB-month. Default: the provider''s. Unit: money/GB/month.'}
        egress_gb_per_month: {type: number, x-unit: GB/month, minimum: 0, maximum: 1000000000.0, description: 'Data
            sent out of the cloud. Default 0. Unit: GB/month.'}
        egress_price: {type: number, x-unit: money/GB, minimum: 0, maximum: 1000000000000.0, description: 'Per GB.
            Default: the provider''s. Unit: money/GB.'}
        overhead_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'Hours billed on top
            of the work. Default 0; on spot, a loss for restarts. A fraction: 0.15 is 15%.'}
        price_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
            yearly change of rents. Default 0. A fraction a year.}
        surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to every rental
            cost, such as VAT or a university''s overhead. Default 0. A fraction: 0.15 is 15%.'}
        relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own measurement
            of the rented setup's throughput over the reference's.}
        overflow_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'The
            rent for one hour of the workload that an owned machine cannot take. Default: your quote, else the cheapest
            on-demand offer. Unit: money/h.'}
        carbon_g_per_kwh: {type: number, x-unit: '', minimum: 0, maximum: 10000.0, description: 'Grams of CO2e per
            kWh in the cloud. Default: its region''s grid.'}
        gpu_hour_price: {type: number, x-unit: money/GPU/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
            own quote for each GPU, instead of hourly_price. Unit: money/GPU/h.'}
        credits: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Cloud credits.
            They pay rental costs as they fall due, overflow too. Unit: money.'}
        credits_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The month at whose
            end the credits expire. Default 12. Unit: months.'}
        reserved_hourly_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
            own quote for one reserved setup, paid for every hour of its term. Unit: money/h.'}
        reserved_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'A reservation''s
            term. Default: 12 for your quote, any in the catalog. Unit: months.'}
        reserved_upfront_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Your
            quote''s payment for one reserved setup as each term starts. Unit: money.'}
        reserved_gpu:
          type: string
          maxLength: 200
          examples: [H100]
          description: The GPU to reserve, if it is not rent.gpu.
        reserved_gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'The GPUs in
            the setup of your reserved quote. Default: as in a rented one. Unit: GPUs.'}
        reserved_relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: 'Of
            your reserved quote, GPU for GPU against the log''s. Default: as rented.'}
        tokens_per_s: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0, description: 'For
            train_tokens: your own measurement of the whole rented setup. Unit: tokens/s.'}
        capacity_requests_per_s: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0, description: 'Your
            own measurement of one replica of the rented setup, at min_tokens_per_s. Unit: requests/s.'}
        gpus_per_replica: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'Lets one setup
            hold several replicas. Default: all its GPUs if given, else searched. Unit: GPUs.'}
      additionalProperties: false
    ApiFields:
      type: object
      properties:
        model:
          type: string
          maxLength: 200
          examples: [gpt-oss-120b]
          description: 'Default: the workload''s. /v1/api-prices lists them.'
        providers:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [together]
          minItems: 1
          maxItems: 200
          description: The median is taken of these only.
        input_price: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0, description: 'Your
            own price for a million input tokens. Needs output_price. Unit: money/Mtok.'}
        output_price: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0, description: 'Your
            own price for a million output tokens. Needs input_price. Unit: money/Mtok.'}
        cached_input_price: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0, description: 'Your
            own price for a million cached tokens. Default: your input_price. Unit: money/Mtok.'}
        price_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: Of
            all three prices. Default 0. A fraction a year.}
        surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to its bill.
            Default: a household''s VAT, else 0. A fraction: 0.15 is 15%.'}
      additionalProperties: false
    SiteFields:
      type: object
      properties:
        location:
          type: string
          maxLength: 200
          examples: [US-CA]
          description: A country or US state. Gives the electricity price and carbon intensity.
        sector:
          type: string
          enum: [residential, commercial, industrial]
          description: 'The tariff. Default: residential for a desktop, else commercial.'
        electricity_price: {type: number, x-unit: money/kWh, minimum: 0, maximum: 1000000000000.0, description: 'Per
            kWh. Default: the location''s, else the US average. Unit: money/kWh.'}
        electricity_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
            yearly change of the electricity price. Default 0. A fraction a year.}
        pue: {type: number, x-unit: x, minimum: 1, maximum: 10, description: 'Cooling overhead, as a factor on the
            energy. Default: by kind of machine.'}
        colocation_per_kw_month: {type: number, x-unit: money/kW/month, minimum: 0, maximum: 1000000000000.0, description: 'Rack
            rent on power_w. Default: an estimate for servers, else 0. Unit: money/kW/month.'}
        circuit_w: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0, description: 'The continuous
            power that the circuit or supply allows. Unit: W.'}
        carbon_g_per_kwh: {type: number, x-unit: '', minimum: 0, maximum: 10000.0, description: 'Grams of CO2e per
            kWh at the site. Default: its grid.'}
      additionalProperties: false
    FinanceFields:
      type: object
      properties:
        horizon_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The time over which
            costs are compared. Default 36. Unit: months.'}
        discount_rate: {type: number, x-unit: share/year, minimum: 0, maximum: 1, description: The cost of capital.
            Default 0. A fraction a year.}
        tax_rate: {type: number, x-unit: share, minimum: 0, exclusiveMaximum: 1, description: 'The tax on profit
            that costs and write-offs save. Default 0. A fraction: 0.15 is 15%.'}
        depreciation:
          type: string
          enum: [straight_line, macrs_5, immediate]
          description: How the purchase is written off. Default straight_line.
        depreciation_years: {type: integer, x-unit: years, minimum: 1, maximum: 50, description: 'The years of a
            straight line. Default 5. Unit: years.'}
      additionalProperties: false
    RangesFields:
      type: object
      properties:
        utilization_low: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1, description: 'The low value
            of workload.utilization. A fraction: 0.15 is 15%.'}
        utilization_high: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1, description: 'The high
            value of workload.utilization. A fraction: 0.15 is 15%.'}
        hourly_price_low: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'The
            low value of rent.hourly_price. Unit: money/h.'}
        hourly_price_high: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'The
            high value of rent.hourly_price. Unit: money/h.'}
        upfront_price_low: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The
            low value of rent.upfront_price. Unit: money.'}
        upfront_price_high: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The
            high value of rent.upfront_price. Unit: money.'}
        price_change_per_year_low: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
            low value of rent.price_change_per_year. A fraction a year.}
        price_change_per_year_high: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
            high value of rent.price_change_per_year. A fraction a year.}
        system_price_low: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The
            low value of buy.system_price. Unit: money.'}
        system_price_high: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The
            high value of buy.system_price. Unit: money.'}
        electricity_price_low: {type: number, x-unit: money/kWh, minimum: 0, maximum: 1000000000000.0, description: 'The
            low value of site.electricity_price. Unit: money/kWh.'}
        electricity_price_high: {type: number, x-unit: money/kWh, minimum: 0, maximum: 1000000000000.0, description: 'The
            high value of site.electricity_price. Unit: money/kWh.'}
        resale_value_low: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The
            low value of buy.resale_value. Unit: money.'}
        resale_value_high: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The
            high value of buy.resale_value. Unit: money.'}
        buy_speed_low: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: The low value
            of buy.relative_speed.}
        buy_speed_high: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: The high value
            of buy.relative_speed.}
        rent_speed_low: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: The low value
            of rent.relative_speed.}
        rent_speed_high: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: The high value
            of rent.relative_speed.}
        horizon_months_low: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The low value
            of finance.horizon_months. Unit: months.'}
        horizon_months_high: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The high value
            of finance.horizon_months. Unit: months.'}
        train_tokens_low: {type: number, x-unit: tokens, minimum: 1, maximum: 1.0e+16, description: 'The low value
            of workload.train_tokens. Unit: tokens.'}
        train_tokens_high: {type: number, x-unit: tokens, minimum: 1, maximum: 1.0e+16, description: 'The high value
            of workload.train_tokens. Unit: tokens.'}
        buy_tokens_per_s_low: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0, description: 'The
            low value of buy.tokens_per_s. Unit: tokens/s.'}
        buy_tokens_per_s_high: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0, description: 'The
            high value of buy.tokens_per_s. Unit: tokens/s.'}
        rent_tokens_per_s_low: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0, description: 'The
            low value of rent.tokens_per_s. Unit: tokens/s.'}
        rent_tokens_per_s_high: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0, description: 'The
            high value of rent.tokens_per_s. Unit: tokens/s.'}
        lease_per_month_low: {type: number, x-unit: money/month, minimum: 0, maximum: 1000000000000.0, description: 'The
            low value of buy.lease_per_month. Unit: money/month.'}
        lease_per_month_high: {type: number, x-unit: money/month, minimum: 0, maximum: 1000000000000.0, description: 'The
            high value of buy.lease_per_month. Unit: money/month.'}
        requests_per_day_low: {type: number, x-unit: requests/day, exclusiveMinimum: 0, maximum: 100000000000.0,
          description: 'The low value of workload.requests_per_day. Unit: requests/day.'}
        requests_per_day_high: {type: number, x-unit: requests/day, exclusiveMinimum: 0, maximum: 100000000000.0,
          description: 'The high value of workload.requests_per_day. Unit: requests/day.'}
        api_input_price_low: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0, description: 'The
            low value of api.input_price. Unit: money/Mtok.'}
        api_input_price_high: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0, description: 'The
            high value of api.input_price. Unit: money/Mtok.'}
        api_output_price_low: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0, description: 'The
            low value of api.output_price. Unit: money/Mtok.'}
        api_output_price_high: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0, description: 'The
            high value of api.output_price. Unit: money/Mtok.'}
        api_price_change_per_year_low: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
            low value of api.price_change_per_year. A fraction a year.}
        api_price_change_per_year_high: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
            high value of api.price_change_per_year. A fraction a year.}
        buy_capacity_low: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0, description: 'The
            low value of buy.capacity_requests_per_s. Unit: requests/s.'}
        buy_capacity_high: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0, description: 'The
            high value of buy.capacity_requests_per_s. Unit: requests/s.'}
        rent_capacity_low: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0, description: 'The
            low value of rent.capacity_requests_per_s. Unit: requests/s.'}
        rent_capacity_high: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0, description: 'The
            high value of rent.capacity_requests_per_s. Unit: requests/s.'}
        draws: {type: integer, x-unit: '', minimum: 100, maximum: 100000, description: 'Random draws for the risk
            block. Default 2,000.'}
        seed: {type: integer, x-unit: '', minimum: 0, maximum: 4294967295, description: The seed of those draws.
            Default 0.}
      additionalProperties: false
    UpgradeFields:
      type: object
      properties:
        owned_gpu:
          type: string
          maxLength: 200
          examples: [RTX 3090]
          description: The GPU that you have. Hours are counted on it, unless reference_gpu is given.
        owned_gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'How many you have.
            Default: workload.gpu_count, else 1. Unit: GPUs.'}
        sale_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'What all of
            them together would sell for today. Default: the catalog''s used price. Unit: money.'}
        owned_power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'Your whole machine
            at the wall while busy. Unit: W.'}
        owned_idle_power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'Your whole
            machine at the wall while not busy. 0 if it is switched off. Unit: W.'}
        owned_upkeep_per_year: {type: number, x-unit: money/year, minimum: 0, maximum: 1000000000000.0, description: 'Administration,
            support and repairs of your machine. Unit: money/year.'}
        owned_relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your
            own measurement of your machine's throughput over the reference's.}
        owned_resale_value: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'What
            your GPUs would sell for at the horizon, if you keep them. Unit: money.'}
        owned_electricity_price: {type: number, x-unit: money/kWh, minimum: 0, maximum: 1000000000000.0, description: 'Per
            kWh, for your machine. Default: site.electricity_price. Unit: money/kWh.'}
        owned_pue: {type: number, x-unit: x, minimum: 1, maximum: 10, description: 'Cooling overhead of your machine.
            Default: site.pue.'}
        owned_colocation_per_kw_month: {type: number, x-unit: money/kW/month, minimum: 0, maximum: 1000000000000.0,
          description: 'Rack rent of your machine. Default: the site''s. Unit: money/kW/month.'}
        reuse_host: {type: boolean, description: Whether new cards go into your machine where it can take them.
            Default true.}
      additionalProperties: false
    CompareRequest:
      type: object
      properties:
        workload: {$ref: '#/components/schemas/WorkloadFields'}
        buy: {$ref: '#/components/schemas/BuyFields'}
        rent:
          type: object
          properties:
            gpu:
              type: string
              maxLength: 200
              examples: [H100]
              description: The GPU to rent. A family, such as H100, means any of its members.
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to rent. Default:
                as many as the workload takes. Unit: GPUs.'}
            providers:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [aws]
              minItems: 1
              maxItems: 200
              description: Only these providers. /v1/providers lists them.
            regions:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [EU]
              minItems: 1
              maxItems: 200
              description: Only these regions, or those in these countries or US states, or in the EU.
            instances:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [p5.48xlarge]
              minItems: 1
              maxItems: 200
              description: Only these instance types.
            plans:
              type: array
              items:
                type: string
                enum: [on_demand, spot, committed]
              minItems: 1
              maxItems: 200
              description: The plans to consider. Default on_demand.
            marketplaces: {type: boolean, description: 'Whether private hosts (Vast, RunPod Community) count. Default
                false.'}
            hourly_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for the whole rented setup, instead of the catalog. Unit: money/h.'}
            upfront_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Your
                quote''s payment at the start of each term. Needs commitment_months. Unit: money.'}
            commitment_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'The term
                of your quote, or of the offers to search. Unit: months.'}
            storage_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000000.0, description: 'Storage, billed
                whether the instance runs or not. Default 0. Unit: GB.'}
            storage_price: {type: number, x-unit: money/GB/month, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB-month. Default: the provider''s. Unit: money/GB/month.'}
            egress_gb_per_month: {type: number, x-unit: GB/month, minimum: 0, maximum: 1000000000.0, description: 'Data
                sent out of the cloud. Default 0. Unit: GB/month.'}
            egress_price: {type: number, x-unit: money/GB, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB. Default: the provider''s. Unit: money/GB.'}
            overhead_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'Hours billed on
                top of the work. Default 0; on spot, a loss for restarts. A fraction: 0.15 is 15%.'}
            price_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
                yearly change of rents. Default 0. A fraction a year.}
            surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to every
                rental cost, such as VAT or a university''s overhead. Default 0. A fraction: 0.15 is 15%.'}
            relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
                measurement of the rented setup's throughput over the reference's.}
            overflow_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'The
                rent for one hour of the workload that an owned machine cannot take. Default: your quote, else the
                cheapest on-demand offer. Unit: money/h.'}
            carbon_g_per_kwh: {type: number, x-unit: '', minimum: 0, maximum: 10000.0, description: 'Grams of CO2e
                per kWh in the cloud. Default: its region''s grid.'}
            gpu_hour_price: {type: number, x-unit: money/GPU/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for each GPU, instead of hourly_price. Unit: money/GPU/h.'}
            credits: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Cloud credits.
                They pay rental costs as they fall due, overflow too. Unit: money.'}
            credits_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The month at
                whose end the credits expire. Default 12. Unit: months.'}
            tokens_per_s: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0, description: 'For
                train_tokens: your own measurement of the whole rented setup. Unit: tokens/s.'}
            capacity_requests_per_s: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0, description: 'Your
                own measurement of one replica of the rented setup, at min_tokens_per_s. Unit: requests/s.'}
            gpus_per_replica: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'Lets one
                setup hold several replicas. Default: all its GPUs if given, else searched. Unit: GPUs.'}
          additionalProperties: false
        site: {$ref: '#/components/schemas/SiteFields'}
        finance: {$ref: '#/components/schemas/FinanceFields'}
        currency:
          type: string
          maxLength: 200
          examples: [EUR]
          description: The ISO 4217 code of all money in the request and the answer. Default USD.
        exchange_rate: {type: number, x-unit: '', minimum: 1.0e-06, maximum: 10000000.0, description: 'Units of
            the currency per US dollar. Default: the ECB''s.'}
        catalog: {type: string, maxLength: 200, description: 'The id of a price snapshot to answer from. Default:
            the newest.'}
        api: {$ref: '#/components/schemas/ApiFields'}
        ranges: {$ref: '#/components/schemas/RangesFields'}
        include:
          type: array
          items:
            type: string
            enum: [timeline, sensitivity, risk, tradeoffs]
          minItems: 1
          maxItems: 200
          description: Blocks to add to the answer.
      additionalProperties: false
    Assumption:
      type: object
      properties:
        field: {type: string, description: The request field that overrides it.}
        value: {}
        origin:
          type: string
          enum: [catalog, estimate, default]
        source:
          type: [string, 'null']
          description: Where it came from, or the reason for the estimate.
        date:
          type: [string, 'null']
          format: date
      required: [date, field, origin, source, value]
    Caution:
      type: object
      properties:
        code: {type: string, description: '**The verdict and the question**


            - `implausible_input`: A figure is far outside what the market knows. It is used all the same.

            - `close_call`: The totals are under a tenth apart (quotes: a twentieth), or the speed model''s error
            could change the verdict. In a fleet, owning saves under a tenth of the machines'' price.

            - `typical_rent_differs`: At the median provider the verdict would be the other one.

            - `provider_dear`: The provider that you named asks at least 1.5 times the median provider''s price.

            - `api_available`: The model is also sold by the token. The message gives the median provider''s prices.

            - `break_even_reversed`: Owning wins below the break-even utilization, not above it.

            - `nothing_to_buy`: The side is null. The message names the field to relax.

            - `nothing_to_rent`: The side is null. The message names the field to relax.

            - `part_affordable`: The budget buys half or more of the GPUs, and renting only the rest is cheaper.

            - `more_memory_in_reach`: The budget also reaches a card with more memory.

            - `faster_for_little`: A setup that costs at most 15% more is at least 30% faster.

            - `less_up_front`: A machine no slower costs over a quarter less to buy, and up to 10% more in all.

            - `fewer_cards_cheaper`: Fewer of the GPU that you named to buy would keep up, and cost less.

            - `hours_are_busy`: Over 12 hours of chat a day are all counted as generating at full load.

            - `export_controls`: The GPU to buy may be restricted in your country, or need a US export licence.

            - `cheaper_elsewhere`: Without your providers or regions, renting would cost a quarter less, or more.

            - `racks_instead`: The pick is more towers than a room carries. The message prices rack servers.

            - `new_instead`: The pick is a used server. The message prices the cheapest new one.

            - `more_cards_cheaper`: More cards than the workload''s cost less than renting what is left over.

            - `linked_machines`: Two or more small machines hold the model between them, at an unmeasured speed.

            - `marketplace_cheaper`: At the median marketplace''s price, renting would win.

            - `smaller_instances`: A cheaper offer was left out, as it is not listed with enough GPUs in a machine.

            - `fewer_bits`: A model for one user was sized as released. The message gives the totals at 4 bits.

            - `budget_limited`: What was assumed gave way to the budget.

            - `needs_lowered`: What was assumed gave way to another limit.

            - `catalog_stale`: The catalog is over 30 days old.

            - `price_stale`: A price is over 90 days older than the catalog.

            - `gpu_assumed`: A family''s name was taken to mean its usual member.

            - `gpu_count_assumed`: The number of GPUs that the hours are counted on was assumed.

            - `speed_assumed`: Your own machine''s speed was assumed.

            - `one_job_assumed`: Over four GPUs were taken to work on one job, and separate jobs would cost less.

            - `gpus_shared`: Interactive work was put on fewer GPUs than the workload has.

            - `dense_assumed`: A very large model, given by its size alone, was taken as dense.

            - `location_assumed`: A place such as CA could be a country or a US state. The country was taken.

            - `currency_assumed`: The currency of your money was assumed.


            **Buying**


            - `thin_price`: The purchase price rests on too few listings, or too few for so many GPUs.

            - `price_from_abroad`: The purchase price was seen in another country.

            - `reference_unpriced`: The GPU that the hours are counted on has no purchase price.

            - `used_hardware`: The price is for used hardware.

            - `shortage_price`: The price is over a quarter above the launch price.

            - `memory_short`: A GPU that you named or own has too little memory.

            - `memory_full`: One stream of the model takes over 97% of a setup''s memory.

            - `slow_gpu`: A GPU that you named or own is slower than the search would allow.

            - `outdated_gpu`: A GPU that you named is older than the search would allow.

            - `no_cuda`: A GPU that you named does not run CUDA.

            - `precision_fallback`: The GPU has no fast path for that precision.

            - `geforce_in_data_center`: NVIDIA''s driver licence excludes that use.

            - `passive_cooling`: The cards need a server''s airflow.

            - `hot_cards`: The cards are made for a desk, and are priced in a rack server.

            - `wide_cards`: The cards fit no ordinary case.

            - `whole_server`: A whole server is bought, with more GPUs than you asked for.

            - `cluster_quote`: Several servers need a network, and a real quote.

            - `several_machines`: Several PCs need a room, which is counted only beyond 6 kW.

            - `household_circuit`: The machine draws more than a household''s circuit carries.

            - `circuit_exceeded`: The machine draws more than your circuit carries.

            - `power_limited`: The GPUs were limited to fit your circuit.

            - `fewer_gpus`: Fewer GPUs were bought to fit your circuit.

            - `overflow`: Some work is rented beside the owned machine.

            - `little_slack`: A slower machine is busy 95% of the time or more.

            - `idle_counted`: Much of the electricity is for your own PC idling.


            **Renting**


            - `doubtful_offer`: The offer is old or implausibly cheap.

            - `marketplace`: The offer is from private hosts.

            - `spot_interruptions`: The instance can be taken away.

            - `idle_gpus`: The instance has more GPUs than the work uses.

            - `node_size_unknown`: The instance may not come with enough GPUs.

            - `region_unconfirmed`: The provider has a site in that place, but may not have this GPU there.

            - `term_missing`: Your own rent was called committed, but has no term.

            - `commitment_unpriced`: Buying beats steady on-demand use, and no cheaper commitment is listed.

            - `commitment_cheaper`: A commitment would beat the chosen plan.

            - `commitment_unused`: A commitment pays for hours that are not used.

            - `commitment_past_horizon`: A commitment''s last term runs past the horizon, and is paid to its end.

            - `several_at_once`: Batch work takes several rented setups.

            - `rented_in_bursts`: Batch work is done on a much faster setup, in few hours.

            - `left_running`: Says what an interactive instance costs if it is never stopped.


            **Memory and throughput**


            - `task_assumed`: No task was given, so the memory is for training.

            - `method_assumed`: Full training was assumed, or QLoRA for a model that is released at 4 bits.

            - `host_memory`: Offloading takes this much of the host''s memory, which is neither checked nor priced.

            - `model_missing`: A method, context or batch size was given with no model, and had no effect.

            - `model_precision`: The model is released at fewer bits than it was sized at.

            - `model_shape_assumed`: Much of the need rests on the proportions assumed for `parameters_b`.

            - `context_too_long`: The context is longer than the model is built for.

            - `batch_limited`: The setup holds fewer requests than `batch_size`, and is answered at that many.

            - `uneven_split`: The model does not divide over that number of GPUs.


            **Serving**


            - `no_api`: No API price is known for the model.

            - `api_model_differs`: The API price is for another model, whose quality is not compared.

            - `cheaper_api`: Providers below the median would win, or save over a quarter where the API wins anyway.

            - `api_pace_unknown`: The API may not keep the pace that you ask for.

            - `measure_first`: The GPUs to buy could lose within the speed model''s error, but the others that the
            message names would still win.

            - `served_at_16_bits`: Serving at 8 bits would take fewer GPUs, and many APIs do so.

            - `large_replica`: The GPUs that you named would serve more as several replicas.

            - `large_service`: Tuned software would serve this mixture of experts on fewer GPUs.

            - `no_spare`: One failure would cut the service short.


            **Training**


            - `deadline_missed`: A side misses the deadline.

            - `deadline_tight`: The winner would miss the deadline at the low end of the speed model.

            - `run_spread`: A single run is costed as if spread over the horizon, which changes what it comes to.

            - `mixture_unmeasured`: The model is a mixture of experts, whose training is little measured.

            - `field_unused`: `max_slowdown` or `gpus_per_job` was given, and does not apply to a run.


            **Financing and quotes**


            - `loan_past_horizon`: The loan outlasts the horizon, so what is still owed is repaid then.

            - `lease_past_horizon`: The lease''s last term runs past the horizon, and is paid to its end.

            - `no_resale`: The leased machine is never yours, so nothing is resold.

            - `credits_first`: Buying wins, but the credits would pay for two months or more of renting first.

            - `credits_unused`: Some of the credits expire unspent.

            - `credits_any_provider`: The credits were counted at every provider, since you named none.

            - `left_out`: One quote states a cost on which another is silent.

            - `catalog_priced`: A quote gives no price, so the catalog''s stands in.

            - `not_read`: A column or a sheet of the file of quotes was not read.


            **Rankings**


            - `close_ranking`: The first two are under a tenth apart, which is within the error of the speeds.

            - `memory_assumed`: An assumed need for memory left cards out. `min_vram_gb=0` shows them.

            - `memory_lowered`: No card within reach has the assumed memory, so smaller ones are ranked.

            - `memory_close`: The model takes over 93% of each card.

            - `budget_cards_only`: With its host, the first machine is over the budget.

            - `launch_prices`: The prices are not today''s.

            - `fields_unused`: A limit on purchases was given with `metric=rental`.


            **Power limits**


            - `power_curve_rough`: A limit is below 70% of the default, on a curve pooled from other cards.

            - `limit_no_effect`: The limit is at or above what the job draws.

            - `limit_range_estimated`: The card''s lowest limit was not read from a board.

            - `no_limit_fits`: The machine is over the circuit even at its lowest limit.

            - `cheapest_is_slow`: `best.cost` runs at under 75% of the speed.

            - `cheapest_per_work`: The hours are fixed, so `best.cost` is the lowest `cost_per_work`, not `total`.

            - `figures_scaled`: Your `buy.power_w` or `buy.relative_speed` is taken as measured at `buy.power_limit_w`,
            or without a limit, and is scaled to the other points.

            - `price_unknown`: Some totals are null: the card has no price, or yours is for another count.


            **Upgrades**


            - `selling_cheaper`: Selling your GPUs and renting all of the work beats the verdict.

            - `unlike_housing`: Only one side bears a rack''s assumed costs. The message gives the savings without.

            - `power_supply`: The reused host would draw over 100 W more.

            - `host_replaced`: Your host cannot take the replacement, so a new one is counted.

            - `written_off_assumed`: There is a tax rate, and the sale is taxed in full.


            **Fleets**


            - `rent_gpu_count_assumed`: Your rent was taken to be for several GPUs.

            - `fleet_limited`: The budget or the circuit holds the fleet below its best size.

            - `fleet_housing`: The fleet draws over 3 kW, and neither a rack nor a circuit is given or assumed.

            - `fleet_of_desktops`: It is over eight desktops or workstations. The best fleet of servers is named.

            - `nothing_to_reserve`: No commitment is on offer.

            - `reservation_unused`: No reservation pays.

            - `reserved_elsewhere`: The reservation is with another provider than the peaks.

            - `commitment_for_peak`: A commitment is paid for the highest hour throughout.


            **Usage logs and bills**


            - `usage_short`: The log covers under 28 days.

            - `usage_gpu_assumed`: Neither the log nor a field names the GPU that it counts.

            - `usage_gpus_merged`: The log''s GPUs were converted to the reference by their speed.

            - `usage_gpu_differs`: The log''s GPUs are not the reference, yet count as it.

            - `usage_gpu_unknown`: The log''s GPUs are not in the catalog.

            - `usage_gaps`: The log says nothing of some stretch.

            - `usage_rows_unreadable`: A few rows were skipped. The first is named.

            - `usage_columns_assumed`: The columns were told from their cells, or from a vague name such as `value`.

            - `usage_gpus_assumed`: No column names the GPU, and rows that come together were taken as several.

            - `usage_shares_assumed`: No utilization is above 1, so 0.5 was read as 50%.

            - `usage_sources_missing`: Hosts or GPUs lack over 2% of their readings.

            - `usage_coarse`: Rows are hours apart, or a bill''s rows cover over an hour each.

            - `usage_seconds_assumed`: Times are bare numbers, and were read as seconds.

            - `usage_dates_missing`: The log has times of day alone.

            - `usage_stray_dates`: Up to three rows at each end seem to have the wrong year, and were left out.

            - `usage_times_repeated`: Rows for one time differ, as when clocks go back. Their mean was used.

            - `usage_time_zones`: Only some times have a zone.

            - `usage_other_sheets`: Another sheet looks like a log too, and was not read.

            - `usage_jobs_running`: Jobs with no end were counted to the end of the log.

            - `usage_submit_times`: Jobs have no start, so they were taken to start when submitted.

            - `usage_steps_unknown`: Without `JobID`, steps may have been counted as jobs.

            - `usage_gpu_slices`: A MIG slice counted as its share of a GPU.

            - `usage_gpu_shards`: A job with shards counted as one GPU.

            - `usage_machine_gpus`: A CodeCarbon run counted as all of its machine''s GPUs.

            - `usage_requested_only`: The sacct export has only `ReqTRES`.

            - `usage_one_user`: The sacct export shows only one `User`.

            - `usage_runaway_jobs`: A crashed node may have left a job running.

            - `usage_thin_start`: Few jobs start in the log''s first half, as in an export without `--truncate`.

            - `usage_quiet_stretch`: No job ran for 14 days or more.

            - `usage_instances_unknown`: The bill has GPU instances that were left out.

            - `usage_rows_repeated`: The bill repeats rows, as exports that overlap do.

            - `usage_cost_missing`: The bill has hours with no cost.

            - `usage_host_not_billed`: The bill has Google''s GPUs without their machines.

            - `usage_currency_assumed`: The bill names no currency, or is not in dollars.

            - `usage_currency_converted`: The bill is not in your currency.

            - `usage_units_assumed`: The bill counts in blocks of hours.'}
        message: {type: string}
      required: [code, message]
    CatalogRef:
      type: object
      properties:
        id: {type: string, description: Send it as `catalog` to get the same figures later.}
        date: {type: string, format: date}
      required: [date, id]
    BreakEven:
      type: object
      properties:
        days:
          type: [number, 'null']
          description: When cash spent on renting reaches cash spent on owning, within 20 years.
        busy_hours:
          type: [number, 'null']
          description: The workload's hours up to that day.
        utilization:
          type: [number, 'null']
          description: The lowest at which the totals are equal.
        hourly_price:
          type: [number, 'null']
          description: The rented setup's price at which the totals are equal.
        requests_per_day:
          type: [number, 'null']
          description: The lowest at which these GPUs cost no more than the API.
      required: [busy_hours, days, hourly_price, requests_per_day, utilization]
    BuyCosts:
      type: object
      properties:
        purchase: {type: number, description: 'With its surcharge. Under a lease, the buyout.'}
        electricity: {type: number}
        upkeep: {type: number}
        colocation: {type: number}
        overflow: {type: number, description: Work rented because the machine is full or has not arrived.}
        resale: {type: number, description: Negative; less the selling cost.}
        financing: {type: number, description: 'A loan''s repayments, less the sum borrowed.'}
        lease: {type: number, description: With its surcharge.}
        credits: {type: number, description: 'Negative: the rent that they pay.'}
        tax: {type: number, description: The whole effect of tax; the other lines are before tax.}
      required: [colocation, credits, electricity, financing, lease, overflow, purchase, resale, tax, upkeep]
    BuySide:
      type: object
      properties:
        gpu:
          type: [string, 'null']
          description: Null for hardware that the request does not name.
        gpu_name:
          type: [string, 'null']
        vram_gb:
          type: [number, 'null']
          description: On each GPU.
        relative_speed:
          type: [number, 'null']
          description: Throughput over the reference setup's; null for traffic.
        speed_basis:
          type: string
          enum: [measured, estimated, given]
        gpu_count: {type: integer, description: GPUs paid for.}
        tokens_per_s:
          type: [number, 'null']
          description: One stream's, for llm_generation with a model or for traffic; the whole setup's in a run.
        carbon_kg:
          type: [number, 'null']
          description: CO2e from electricity over the horizon; null where the grid is unknown.
        total: {type: number, description: The sum of `costs`.}
        per_gpu_hour: {type: number, description: 'The total over the reference setup''s GPU-hours; for traffic,
            over its own.'}
        run_days:
          type: [number, 'null']
          description: Of one training run.
        checkpointing:
          type: [boolean, 'null']
          description: Whether a run's modelled speed is with checkpointing.
        replicas:
          type: [integer, 'null']
          description: This and the next three are for traffic.
        gpus_per_replica:
          type: [integer, 'null']
        capacity_requests_per_s:
          type: [number, 'null']
          description: Of one replica.
        per_million_tokens:
          type: [number, 'null']
          description: The total over all input and output tokens, in millions.
        own_price: {type: boolean, description: Whether the price is the user's own.}
        source:
          type: [string, 'null']
          description: Of the price.
        date:
          type: [string, 'null']
          format: date
          description: Of the price.
        price_count:
          type: [integer, 'null']
          description: The observations behind the price, at least; null for one in the request.
        machine:
          type: string
          enum: [desktop, workstation, small_server, server, module_server, appliance]
        condition:
          type: [string, 'null']
          enum: [new, used, null]
        power_w: {type: number, description: 'At the wall, while busy.'}
        power_limit_w:
          type: [number, 'null']
          description: On each GPU.
        energy_kwh: {type: number, description: 'Over the horizon, cooling included.'}
        machine_count: {type: integer}
        busy_hours: {type: number, description: Over the horizon.}
        costs: {$ref: '#/components/schemas/BuyCosts'}
      required: [busy_hours, capacity_requests_per_s, carbon_kg, checkpointing, condition, costs, date, energy_kwh,
        gpu, gpu_count, gpu_name, gpus_per_replica, machine, machine_count, own_price, per_gpu_hour, per_million_tokens,
        power_limit_w, power_w, price_count, relative_speed, replicas, run_days, source, speed_basis, tokens_per_s,
        total, vram_gb]
    RentCosts:
      type: object
      properties:
        compute: {type: number}
        upfront: {type: number}
        storage: {type: number}
        egress: {type: number}
        credits: {type: number, description: 'Negative: the rent that they pay.'}
        tax: {type: number, description: The whole effect of tax; the other lines are before tax.}
      required: [compute, credits, egress, storage, tax, upfront]
    RentSide:
      type: object
      properties:
        gpu:
          type: [string, 'null']
          description: Null for hardware that the request does not name.
        gpu_name:
          type: [string, 'null']
        vram_gb:
          type: [number, 'null']
          description: On each GPU.
        relative_speed:
          type: [number, 'null']
          description: Throughput over the reference setup's; null for traffic.
        speed_basis:
          type: string
          enum: [measured, estimated, given]
        gpu_count: {type: integer, description: GPUs paid for.}
        tokens_per_s:
          type: [number, 'null']
          description: One stream's, for llm_generation with a model or for traffic; the whole setup's in a run.
        carbon_kg:
          type: [number, 'null']
          description: CO2e from electricity over the horizon; null where the grid is unknown.
        total: {type: number, description: The sum of `costs`.}
        per_gpu_hour: {type: number, description: 'The total over the reference setup''s GPU-hours; for traffic,
            over its own.'}
        run_days:
          type: [number, 'null']
          description: Of one training run.
        checkpointing:
          type: [boolean, 'null']
          description: Whether a run's modelled speed is with checkpointing.
        replicas:
          type: [integer, 'null']
          description: This and the next three are for traffic.
        gpus_per_replica:
          type: [integer, 'null']
        capacity_requests_per_s:
          type: [number, 'null']
          description: Of one replica.
        per_million_tokens:
          type: [number, 'null']
          description: The total over all input and output tokens, in millions.
        own_price: {type: boolean, description: Whether the price is the user's own.}
        source:
          type: [string, 'null']
          description: Of the price.
        date:
          type: [string, 'null']
          format: date
          description: Of the price.
        price_count:
          type: [integer, 'null']
          description: The observations behind the price, at least; null for one in the request.
        provider:
          type: [string, 'null']
        instance:
          type: [string, 'null']
        region:
          type: [string, 'null']
        plan:
          type: string
          enum: [on_demand, spot, committed]
        provider_name:
          type: [string, 'null']
        instance_count: {type: integer}
        marketplace: {type: boolean}
        hourly_price: {type: number, description: 'The whole rented setup, without the upfront price.'}
        upfront_price: {type: number, description: Due as each term starts.}
        commitment_months: {type: integer}
        billed_hours: {type: number, description: Over the horizon.}
        costs: {$ref: '#/components/schemas/RentCosts'}
      required: [billed_hours, capacity_requests_per_s, carbon_kg, checkpointing, commitment_months, costs, date,
        gpu, gpu_count, gpu_name, gpus_per_replica, hourly_price, instance, instance_count, marketplace, own_price,
        per_gpu_hour, per_million_tokens, plan, price_count, provider, provider_name, region, relative_speed, replicas,
        run_days, source, speed_basis, tokens_per_s, total, upfront_price, vram_gb]
    ApiCosts:
      type: object
      properties:
        input: {type: number, description: The input that is not cached.}
        cached_input: {type: number}
        output: {type: number}
        tax: {type: number, description: The whole effect of tax; the other lines are before tax.}
      required: [cached_input, input, output, tax]
    ApiSide:
      type: object
      properties:
        provider:
          type: [string, 'null']
        provider_name:
          type: [string, 'null']
        model:
          type: [string, 'null']
        input_price: {type: number, description: 'For a million tokens, like the next two.'}
        cached_input_price: {type: number}
        output_price: {type: number}
        total: {type: number, description: The sum of `costs`.}
        per_million_tokens: {type: number, description: 'The total over all input and output tokens, in millions.'}
        costs: {$ref: '#/components/schemas/ApiCosts'}
        own_price: {type: boolean, description: Whether the prices are the user's own.}
        source:
          type: [string, 'null']
        date:
          type: [string, 'null']
          format: date
      required: [cached_input_price, costs, date, input_price, model, output_price, own_price, per_million_tokens,
        provider, provider_name, source, total]
    TypicalRent:
      type: object
      properties:
        hourly_price: {type: number}
        total: {type: number}
        verdict:
          type: string
          enum: [buy, rent, api]
        providers: {type: integer, description: 'How many the median is of: at least three.'}
        like_gpus:
          type: array
          description: GPUs of like speed and memory whose prices were taken in to reach three.
          items: {type: string}
      required: [hourly_price, like_gpus, providers, total, verdict]
    Alternatives:
      type: object
      properties:
        buy:
          type: array
          items: {$ref: '#/components/schemas/BuySide'}
        rent:
          type: array
          items: {$ref: '#/components/schemas/RentSide'}
        api:
          type: array
          items: {$ref: '#/components/schemas/ApiSide'}
      required: [api, buy, rent]
    TimelineMonth:
      type: object
      properties:
        month: {type: integer}
        buy:
          type: [number, 'null']
        rent:
          type: [number, 'null']
        api:
          type: [number, 'null']
      required: [api, buy, month, rent]
    Swing:
      type: object
      properties:
        input: {type: string, description: Override its range with `ranges.INPUT_low` and `ranges.INPUT_high`.}
        field: {type: string}
        value: {type: number}
        low: {type: number}
        high: {type: number}
        source: {type: string}
        savings_low:
          type: [number, 'null']
        savings_high:
          type: [number, 'null']
        lead_low: {type: number, description: What the answer's verdict then saves against the next best side.}
        lead_high: {type: number}
        verdict_low:
          type: string
          enum: [buy, rent, api]
        verdict_high:
          type: string
          enum: [buy, rent, api]
        swing: {type: number, description: Of that lead.}
        flips_at:
          type: [number, 'null']
          description: The nearest value at which the verdict changes.
      required: [field, flips_at, high, input, lead_high, lead_low, low, savings_high, savings_low, source, swing,
        value, verdict_high, verdict_low]
    InputRange:
      type: object
      properties:
        input: {type: string, description: Override its range with `ranges.INPUT_low` and `ranges.INPUT_high`.}
        field: {type: string}
        value: {type: number}
        low: {type: number}
        high: {type: number}
        source: {type: string}
      required: [field, high, input, low, source, value]
    RentScenario:
      type: object
      properties:
        buy_probability: {type: number, description: The share of draws in which buying wins.}
        rent_probability: {type: number, description: For traffic.}
        api_probability: {type: number, description: For traffic.}
        name:
          type: string
          enum: [falling, flat, rising]
        price_change_per_year: {type: number}
        savings:
          type: [number, 'null']
        verdict:
          type: string
          enum: [buy, rent, api]
      required: [buy_probability, name, price_change_per_year, savings, verdict]
    Risk:
      type: object
      properties:
        buy_probability: {type: number, description: The share of draws in which buying wins.}
        rent_probability: {type: number, description: For traffic.}
        api_probability: {type: number, description: For traffic.}
        savings_p10:
          type: [number, 'null']
        savings_p50:
          type: [number, 'null']
        savings_p90:
          type: [number, 'null']
        draws: {type: integer}
        seed: {type: integer}
        ranges:
          type: array
          items: {$ref: '#/components/schemas/InputRange'}
        rent_scenarios:
          type: array
          items: {$ref: '#/components/schemas/RentScenario'}
      required: [buy_probability, draws, ranges, rent_scenarios, savings_p10, savings_p50, savings_p90, seed]
    Tradeoffs:
      type: object
      properties:
        buy:
          type: array
          items: {$ref: '#/components/schemas/BuySide'}
        rent:
          type: array
          items: {$ref: '#/components/schemas/RentSide'}
      required: [buy, rent]
    CompareAnswer:
      type: object
      properties:
        summary: {type: string}
        currency: {type: string}
        assumptions:
          type: array
          description: Every value that shaped the answer and that the request did not give.
          items: {$ref: '#/components/schemas/Assumption'}
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Caution'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
        horizon_months: {type: integer}
        utilization: {type: number, description: 'The workload''s, however its amount was given.'}
        verdict:
          type: string
          enum: [buy, rent, api]
        savings:
          type: [number, 'null']
          description: 'What buying saves: negative when renting wins.'
        required_gb:
          type: [number, 'null']
          description: Memory that the model needs.
        break_even: {$ref: '#/components/schemas/BreakEven'}
        internal_rate_of_return:
          type: [number, 'null']
          description: A year, of buying against renting, after tax.
        buy:
          description: Null where nothing can be bought.
          anyOf:
          - {$ref: '#/components/schemas/BuySide'}
          - {type: 'null'}
        rent:
          description: Null where nothing can be rented.
          anyOf:
          - {$ref: '#/components/schemas/RentSide'}
          - {type: 'null'}
        api:
          description: For traffic; null where no API is known.
          anyOf:
          - {$ref: '#/components/schemas/ApiSide'}
          - {type: 'null'}
        typical_rent:
          description: The rented GPU at the median provider.
          anyOf:
          - {$ref: '#/components/schemas/TypicalRent'}
          - {type: 'null'}
        alternatives: {description: 'The next best five of each side, cheapest first.', $ref: '#/components/schemas/Alternatives'}
        timeline:
          type: array
          description: Cumulative cash, undiscounted, after tax.
          items: {$ref: '#/components/schemas/TimelineMonth'}
        sensitivity:
          type: [array, 'null']
          description: Largest swing first.
          items: {$ref: '#/components/schemas/Swing'}
        risk:
          anyOf:
          - {$ref: '#/components/schemas/Risk'}
          - {type: 'null'}
        tradeoffs: {description: 'Setups that no other beats on both total and speed, slowest first.', $ref: '#/components/schemas/Tradeoffs'}
      required: [alternatives, api, assumptions, break_even, buy, catalog, currency, horizon_months, internal_rate_of_return,
        rent, required_gb, savings, summary, typical_rent, utilization, verdict, warnings]
    RankingsRequest:
      type: object
      properties:
        metric:
          type: string
          enum: [purchase, ownership, rental, energy, speed]
          description: Speed per price (purchase, the default), per total cost (ownership), per rent (rental), per
            power (energy), or alone (speed).
        prices:
          type: string
          enum: [current, launch]
          description: Today's prices (current, the default), or each card's at its launch.
        released_by: {type: string, format: date, description: Only cards released on or before this day.}
        gpus:
          type: array
          items:
            type: string
            maxLength: 200
            examples: ['4090']
          minItems: 1
          maxItems: 200
          description: Only these GPUs, whatever their age. A family, such as H100, means all its members.
        gpu_prices:
          type: object
          x-as-text: 4090:1800,3090:700
          additionalProperties: {type: number, x-unit: money/GPU, minimum: 0.01, maximum: 1000000000000.0}
          minProperties: 1
          maxProperties: 200
          description: Your own price for one card of each kind.
        workload:
          type: object
          properties:
            utilization: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1, description: 'The share
                of all hours in which the GPUs are busy. A fraction: 0.15 is 15%.'}
            hours_per_day: {type: number, x-unit: h/day, exclusiveMinimum: 0, maximum: 24, description: 'Busy hours
                a day, on every day of the week. Unit: h/day.'}
            hours_per_week: {type: number, x-unit: h/week, exclusiveMinimum: 0, maximum: 168.0, description: 'Busy
                hours a week. Unit: h/week.'}
            hours_per_month: {type: number, x-unit: h/month, exclusiveMinimum: 0, maximum: 730.0, description: 'Busy
                hours a month. Unit: h/month.'}
            hours_total: {type: number, x-unit: h, exclusiveMinimum: 0, maximum: 175200.0, description: 'Busy hours
                in all, spread over the horizon. Unit: h.'}
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs busy at once.
                Default: the count to buy or rent, else what the model takes. Unit: GPUs.'}
            reference_gpu:
              type: string
              maxLength: 200
              examples: [RTX 4090]
              description: 'The GPU that the hours were counted on. Default: the GPU to buy or rent, else one by
                the memory needed.'
            pattern:
              type: string
              enum: [batch, interactive]
              description: 'batch (default): the work is fixed, so a faster GPU needs fewer hours. interactive (default
                for llm_generation): the hours are fixed.'
            task:
              type: string
              enum: [training, inference, llm_generation, image_generation]
              description: What the GPUs do. Default training. llm_generation is one stream of tokens.
            precision:
              type: integer
              x-unit: bits
              minimum: 4
              maximum: 32
              enum: [32, 16, 8, 4]
              description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else
                16. Unit: bits.'
            min_vram_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0, description: 'Memory needed
                on each GPU, as marketed. Unit: GB.'}
            model:
              type: string
              maxLength: 200
              examples: [Llama 3.1 70B]
              description: A model from which the memory is worked out. /v1/models lists them.
            parameters_b: {type: number, x-unit: B, exclusiveMinimum: 0, maximum: 100000.0, description: 'A model''s
                size in billions of parameters. Unit: B.'}
            method:
              type: string
              enum: [full, lora, qlora]
              description: 'How the model is trained. Default: qlora at 4 bits, else full.'
            context_tokens: {type: integer, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Tokens
                in one sequence, prompt and reply together. Default: 2,048 in training, else 4,096. Unit: tokens.'}
            batch_size: {type: integer, x-unit: '', minimum: 1, maximum: 1000000, description: Sequences or images
                at once. Default 1.}
            max_slowdown: {type: number, x-unit: x, minimum: 0.001, maximum: 1000000.0, description: The search
                leaves out setups more than this many times slower than the reference. Default 2.}
            min_tokens_per_s: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0, description: 'The
                slowest stream that will do: for traffic at the peak (default 30), or for llm_generation with a
                model. It replaces max_slowdown. Unit: tokens/s.'}
            needs_cuda: {type: boolean, description: 'Whether AMD and Apple are left out. Default true, but false
                for llm_generation or if you name one.'}
            gpus_per_job: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'How many one
                job needs in one machine. Default: all for training, else what the model takes. Unit: GPUs.'}
            kv_precision:
              type: integer
              x-unit: bits
              minimum: 8
              maximum: 16
              enum: [16, 8]
              description: 'Bits in each number of the model''s cache. Default 16. Unit: bits.'
            checkpointing: {type: boolean, description: 'Whether training recomputes activations, which saves memory
                and costs time. Default: only where memory needs it.'}
            memory_saver:
              type: string
              enum: [none, chunked_loss, pure_16bit, 8bit_optimizer, fused_step, offload_optimizer, offload_all]
              description: How training saves memory beyond checkpointing. Default chunked_loss.
          additionalProperties: false
        buy:
          type: object
          properties:
            gpu:
              type: string
              maxLength: 200
              examples: [RTX 3090]
              description: The GPU to buy. Without it the catalog is searched.
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to buy. Default:
                as many as the workload takes. Unit: GPUs.'}
            gpu_price: {type: number, x-unit: money/GPU, minimum: 0, maximum: 1000000000000.0, description: 'The
                price of each GPU. Needs buy.gpu. Unit: money/GPU.'}
            host_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The rest
                of the machine, or of all machines. 0 if you have a PC for the cards. Unit: money.'}
            system_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The
                whole purchase, instead of gpu_price and host_price. Unit: money.'}
            condition:
              type: string
              enum: [new, used, any]
              description: Whether used hardware will do. Default any.
            budget: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The most that
                the purchase may cost, with its surcharge. Unit: money.'}
            power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase
                at the wall while busy. Unit: W.'}
            idle_power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase
                at the wall while not busy. 0 if it is switched off. Unit: W.'}
            power_limit_w: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0, description: 'A
                limit on each GPU. Changes speed, and power unless power_w is given. Unit: W.'}
            upkeep_per_year: {type: number, x-unit: money/year, minimum: 0, maximum: 1000000000000.0, description: 'Administration,
                support and repairs. Unit: money/year.'}
            resale_value: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'What
                the purchase sells for at the horizon. Unit: money.'}
            lead_time_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'Months until
                it arrives; the work is rented meanwhile. Unit: months.'}
            surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to the
                purchase, such as sales tax. Default: a household''s VAT, else 0. A fraction: 0.15 is 15%.'}
            relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
                measurement of the bought setup's throughput over the reference's.}
            selling_cost: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the resale
                lost to fees and shipping. Default 0 with your own resale_value. A fraction: 0.15 is 15%.'}
            loan_rate: {type: number, x-unit: share/year, minimum: 0, maximum: 1, description: 'The interest on
                a loan for the purchase, a twelfth of it each month. A fraction a year.'}
            loan_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The loan''s level
                monthly payments. Default: the horizon. Unit: months.'}
            down_payment: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the purchase
                that is not borrowed. Default 0. A fraction: 0.15 is 15%.'}
            lease_per_month: {type: number, x-unit: money/month, minimum: 0, maximum: 1000000000000.0, description: 'Paid
                as each month starts, for the whole machine, instead of a purchase price. Unit: money/month.'}
            lease_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'Paid in full once
                begun. Default: the horizon. Unit: months.'}
            buyout_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Paid
                as the lease ends, to keep the machine. Without it the lease renews, and there is no resale. Unit:
                money.'}
          additionalProperties: false
        rent:
          type: object
          properties:
            gpu:
              type: string
              maxLength: 200
              examples: [H100]
              description: The GPU to rent. A family, such as H100, means any of its members.
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to rent. Default:
                as many as the workload takes. Unit: GPUs.'}
            providers:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [aws]
              minItems: 1
              maxItems: 200
              description: Only these providers. /v1/providers lists them.
            regions:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [EU]
              minItems: 1
              maxItems: 200
              description: Only these regions, or those in these countries or US states, or in the EU.
            instances:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [p5.48xlarge]
              minItems: 1
              maxItems: 200
              description: Only these instance types.
            plans:
              type: array
              items:
                type: string
                enum: [on_demand, spot, committed]
              minItems: 1
              maxItems: 200
              description: The plans to consider. Default on_demand.
            marketplaces: {type: boolean, description: 'Whether private hosts (Vast, RunPod Community) count. Default
                false.'}
            hourly_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for the whole rented setup, instead of the catalog. Unit: money/h.'}
            upfront_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Your
                quote''s payment at the start of each term. Needs commitment_months. Unit: money.'}
            commitment_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'The term
                of your quote, or of the offers to search. Unit: months.'}
            storage_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000000.0, description: 'Storage, billed
                whether the instance runs or not. Default 0. Unit: GB.'}
            storage_price: {type: number, x-unit: money/GB/month, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB-month. Default: the provider''s. Unit: money/GB/month.'}
            egress_gb_per_month: {type: number, x-unit: GB/month, minimum: 0, maximum: 1000000000.0, description: 'Data
                sent out of the cloud. Default 0. Unit: GB/month.'}
            egress_price: {type: number, x-unit: money/GB, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB. Default: the provider''s. Unit: money/GB.'}
            overhead_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'Hours billed on
                top of the work. Default 0; on spot, a loss for restarts. A fraction: 0.15 is 15%.'}
            price_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
                yearly change of rents. Default 0. A fraction a year.}
            surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to every
                rental cost, such as VAT or a university''s overhead. Default 0. A fraction: 0.15 is 15%.'}
            relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
                measurement of the rented setup's throughput over the reference's.}
            overflow_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'The
                rent for one hour of the workload that an owned machine cannot take. Default: your quote, else the
                cheapest on-demand offer. Unit: money/h.'}
            gpu_hour_price: {type: number, x-unit: money/GPU/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for each GPU, instead of hourly_price. Unit: money/GPU/h.'}
            credits: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Cloud credits.
                They pay rental costs as they fall due, overflow too. Unit: money.'}
            credits_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The month at
                whose end the credits expire. Default 12. Unit: months.'}
          additionalProperties: false
        site: {$ref: '#/components/schemas/SiteFields'}
        finance: {$ref: '#/components/schemas/FinanceFields'}
        currency:
          type: string
          maxLength: 200
          examples: [EUR]
          description: The ISO 4217 code of all money in the request and the answer. Default USD.
        exchange_rate: {type: number, x-unit: '', minimum: 1.0e-06, maximum: 10000000.0, description: 'Units of
            the currency per US dollar. Default: the ECB''s.'}
        catalog: {type: string, maxLength: 200, description: 'The id of a price snapshot to answer from. Default:
            the newest.'}
      additionalProperties: false
    RankedMachine:
      type: object
      properties:
        own_price: {type: boolean, description: Whether the price is the user's own.}
        source:
          type: [string, 'null']
          description: Of the price.
        date:
          type: [string, 'null']
          format: date
          description: Of the price.
        price_count:
          type: [integer, 'null']
          description: The observations behind the price, at least; null for one in the request.
        machine:
          type: string
          enum: [desktop, workstation, small_server, server, module_server, appliance]
        condition:
          type: [string, 'null']
          enum: [new, used, null]
        power_w: {type: number, description: 'At the wall, while busy.'}
        power_limit_w:
          type: [number, 'null']
          description: On each GPU.
        energy_kwh: {type: number, description: 'Over the horizon, cooling included.'}
        gpu_count: {type: integer, description: GPUs paid for.}
        gpu_price:
          type: [number, 'null']
          description: Each GPU; of a server that is sold whole, its share.
        system_price:
          type: [number, 'null']
          description: The whole machine, before the surcharge.
        gpu_draw_w: {type: number, description: 'Each GPU, while busy.'}
        carbon_kg:
          type: [number, 'null']
          description: CO2e from that energy; null where the grid is unknown.
        owning_total:
          type: [number, 'null']
          description: 'The total without rented work: what `ownership` divides by.'
        total:
          type: [number, 'null']
          description: As `buy.total` in a buy-or-rent answer.
        per_gpu_hour:
          type: [number, 'null']
          description: The total over the reference setup's GPU-hours.
        costs:
          anyOf:
          - {$ref: '#/components/schemas/BuyCosts'}
          - {type: 'null'}
        overflow_total:
          type: [number, 'null']
          description: 'Rent for the work that the machine cannot take: `total` less `owning_total`.'
        rented_share: {type: number, description: Of the work.}
        machine_count: {type: integer}
      required: [carbon_kg, condition, costs, date, energy_kwh, gpu_count, gpu_draw_w, gpu_price, machine, machine_count,
        overflow_total, own_price, owning_total, per_gpu_hour, power_limit_w, power_w, price_count, rented_share,
        source, system_price, total]
    RankedRental:
      type: object
      properties:
        own_price: {type: boolean, description: Whether the price is the user's own.}
        source:
          type: [string, 'null']
          description: Of the price.
        date:
          type: [string, 'null']
          format: date
          description: Of the price.
        price_count:
          type: [integer, 'null']
          description: The observations behind the price, at least; null for one in the request.
        provider:
          type: [string, 'null']
        instance:
          type: [string, 'null']
        region:
          type: [string, 'null']
        plan:
          type: string
          enum: [on_demand, spot, committed]
        gpu_count: {type: integer, description: GPUs paid for.}
        hourly_price: {type: number, description: 'The whole rented setup, with an upfront price spread over its
            term.'}
        total: {type: number, description: As `rent.total` in a buy-or-rent answer.}
      required: [date, gpu_count, hourly_price, instance, own_price, plan, price_count, provider, region, source,
        total]
    Checklist:
      type: object
      properties:
        power_supply_w:
          type: [integer, 'null']
          description: An estimate for each machine; null where it comes with its own.
        board_power_w: {type: number, description: The card's default limit.}
        slot_width:
          type: [integer, 'null']
          description: Of the reference card; many makers' are wider.
        cooling:
          type: string
          enum: [active, passive]
        form_factor: {type: string}
        compute_capability:
          type: [number, 'null']
          description: Null for AMD.
        precisions:
          type: array
          description: Number formats with fast hardware paths.
          items: {type: string}
        nvlink:
          type: [string, 'null']
          description: no, bridge, baseboard or module; null where unknown.
      required: [board_power_w, compute_capability, cooling, form_factor, nvlink, power_supply_w, precisions, slot_width]
    RankedCard:
      type: object
      properties:
        gpu: {type: string}
        gpu_name: {type: string}
        gpu_count: {type: integer, description: GPUs in use.}
        vram_gb: {type: number, description: On each GPU.}
        tokens_per_s:
          type: [number, 'null']
          description: For llm_generation with a model.
        rank: {type: integer}
        relative_speed: {type: number, description: Throughput over the reference setup's.}
        speed_basis:
          type: string
          enum: [measured, estimated, given]
        price:
          type: [number, 'null']
          description: All the cards, or a server that is sold whole; for `rental`, an hour's rent.
        score: {type: number, description: In `score_unit`. Higher is better.}
        share_of_best: {type: number, description: The score over the first card's.}
        release_date: {type: string, format: date}
        buy: {$ref: '#/components/schemas/RankedMachine'}
        rent:
          description: The cheapest way to rent it.
          anyOf:
          - {$ref: '#/components/schemas/RankedRental'}
          - {type: 'null'}
        checklist: {description: What a buyer must check., $ref: '#/components/schemas/Checklist'}
        warnings:
          type: array
          description: Those that bear on this card.
          items: {$ref: '#/components/schemas/Caution'}
      required: [buy, checklist, gpu, gpu_count, gpu_name, price, rank, relative_speed, release_date, rent, score,
        share_of_best, speed_basis, tokens_per_s, vram_gb, warnings]
    LeftOut:
      type: object
      properties:
        gpu: {type: string}
        gpu_name: {type: string}
        field: {type: string, description: The request field that would bring it in.}
        reason: {type: string}
      required: [field, gpu, gpu_name, reason]
    RankingsAnswer:
      type: object
      properties:
        summary: {type: string}
        currency: {type: string}
        assumptions:
          type: array
          description: Every value that shaped the answer and that the request did not give.
          items: {$ref: '#/components/schemas/Assumption'}
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Caution'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
        horizon_months: {type: integer}
        utilization: {type: number, description: 'The workload''s, however its amount was given.'}
        metric:
          type: string
          enum: [purchase, ownership, rental, energy, speed]
        prices:
          type: string
          enum: [current, launch]
        score_unit: {type: string}
        reference_gpu: {type: string, description: The GPU that speeds are relative to.}
        required_gb:
          type: [number, 'null']
          description: Memory that the model needs.
        items:
          type: array
          description: Best first.
          items: {$ref: '#/components/schemas/RankedCard'}
        left_out:
          type: array
          items: {$ref: '#/components/schemas/LeftOut'}
      required: [assumptions, catalog, currency, horizon_months, items, left_out, metric, prices, reference_gpu,
        required_gb, score_unit, summary, utilization, warnings]
    MemoryRequest:
      type: object
      properties:
        workload:
          type: object
          properties:
            model:
              type: string
              maxLength: 200
              examples: [Llama 3.1 70B]
              description: A model from which the memory is worked out. /v1/models lists them.
            parameters_b: {type: number, x-unit: B, exclusiveMinimum: 0, maximum: 100000.0, description: 'A model''s
                size in billions of parameters. Unit: B.'}
            task:
              type: string
              enum: [training, inference, llm_generation, image_generation]
              description: What the GPUs do. Default training. llm_generation is one stream of tokens.
            precision:
              type: integer
              x-unit: bits
              minimum: 4
              maximum: 32
              enum: [32, 16, 8, 4]
              description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else
                16. Unit: bits.'
            method:
              type: string
              enum: [full, lora, qlora]
              description: 'How the model is trained. Default: qlora at 4 bits, else full.'
            context_tokens: {type: integer, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Tokens
                in one sequence, prompt and reply together. Default: 2,048 in training, else 4,096. Unit: tokens.'}
            batch_size: {type: integer, x-unit: '', minimum: 1, maximum: 1000000, description: Sequences or images
                at once. Default 1.}
            kv_precision:
              type: integer
              x-unit: bits
              minimum: 8
              maximum: 16
              enum: [16, 8]
              description: 'Bits in each number of the model''s cache. Default 16. Unit: bits.'
            checkpointing: {type: boolean, description: 'Whether training recomputes activations, which saves memory
                and costs time. Default: only where memory needs it.'}
            memory_saver:
              type: string
              enum: [none, chunked_loss, pure_16bit, 8bit_optimizer, fused_step, offload_optimizer, offload_all]
              description: How training saves memory beyond checkpointing. Default chunked_loss.
            min_vram_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0, description: 'Memory needed
                on each GPU, as marketed. Unit: GB.'}
            min_tokens_per_s: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0, description: 'The
                slowest stream that will do: for traffic at the peak (default 30), or for llm_generation with a
                model. It replaces max_slowdown. Unit: tokens/s.'}
            needs_cuda: {type: boolean, description: 'Whether AMD and Apple are left out. Default true, but false
                for llm_generation or if you name one.'}
          additionalProperties: false
        buy:
          type: object
          properties:
            condition:
              type: string
              enum: [new, used, any]
              description: Whether used hardware will do. Default any.
            budget: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The most that
                the purchase may cost, with its surcharge. Unit: money.'}
          additionalProperties: false
        gpus:
          type: array
          items:
            type: string
            maxLength: 200
            examples: ['4090']
          minItems: 1
          maxItems: 200
          description: Only these GPUs, whatever their age. A family, such as H100, means all its members.
        gpu_prices:
          type: object
          x-as-text: 4090:1800,3090:700
          additionalProperties: {type: number, x-unit: money/GPU, minimum: 0.01, maximum: 1000000000000.0}
          minProperties: 1
          maxProperties: 200
          description: Your own price for one card of each kind.
        currency:
          type: string
          maxLength: 200
          examples: [EUR]
          description: The ISO 4217 code of all money in the request and the answer. Default USD.
        exchange_rate: {type: number, x-unit: '', minimum: 1.0e-06, maximum: 10000000.0, description: 'Units of
            the currency per US dollar. Default: the ECB''s.'}
        catalog: {type: string, maxLength: 200, description: 'The id of a price snapshot to answer from. Default:
            the newest.'}
      additionalProperties: false
    MemoryParts:
      type: object
      properties:
        weights: {type: number}
        gradients: {type: number}
        optimizer: {type: number}
        activations: {type: number}
        kv_cache: {type: number}
        overhead: {type: number}
      required: [activations, gradients, kv_cache, optimizer, overhead, weights]
    HoldingSetup:
      type: object
      properties:
        gpu: {type: string}
        gpu_name: {type: string}
        gpu_count: {type: integer, description: GPUs in use.}
        vram_gb: {type: number, description: On each GPU.}
        tokens_per_s:
          type: [number, 'null']
          description: For llm_generation with a model.
        per_gpu_gb: {type: number, description: Needed on each GPU.}
        close_fit: {type: boolean, description: Whether so little is spare that error correction or a desktop could
            take it.}
        price:
          type: [number, 'null']
          description: All the cards, or a server that is sold whole.
        condition:
          type: [string, 'null']
          enum: [new, used, null]
        price_source:
          type: [string, 'null']
        price_date:
          type: [string, 'null']
          format: date
        hourly_price:
          type: [number, 'null']
          description: The cheapest on-demand rent of the setup.
        provider:
          type: [string, 'null']
          description: Of that rent.
      required: [close_fit, condition, gpu, gpu_count, gpu_name, hourly_price, per_gpu_gb, price, price_date, price_source,
        provider, tokens_per_s, vram_gb]
    MemoryAnswer:
      type: object
      properties:
        summary: {type: string}
        currency: {type: string}
        assumptions:
          type: array
          description: Every value that shaped the answer and that the request did not give.
          items: {$ref: '#/components/schemas/Assumption'}
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Caution'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
        model: {type: string}
        task:
          type: string
          enum: [training, inference, llm_generation, image_generation]
        precision: {type: integer}
        required_gb: {type: number, description: 'On a single GPU, in the GB in which cards are sold.'}
        parts: {description: They add up to `required_gb`., $ref: '#/components/schemas/MemoryParts'}
        setups:
          type: array
          description: 'The fewest of each card that hold the model: by count, then memory, then price.'
          items: {$ref: '#/components/schemas/HoldingSetup'}
        left_out:
          type: array
          items: {$ref: '#/components/schemas/LeftOut'}
      required: [assumptions, catalog, currency, left_out, model, parts, precision, required_gb, setups, summary,
        task, warnings]
    ThroughputRequest:
      type: object
      properties:
        workload:
          type: object
          properties:
            task:
              type: string
              enum: [inference, training]
              description: 'Default: inference with input_tokens, else training.'
            model:
              type: string
              maxLength: 200
              examples: [Llama 3.1 70B]
              description: A model from which the memory is worked out. /v1/models lists them.
            parameters_b: {type: number, x-unit: B, exclusiveMinimum: 0, maximum: 100000.0, description: 'A model''s
                size in billions of parameters. Unit: B.'}
            precision:
              type: integer
              x-unit: bits
              minimum: 4
              maximum: 32
              enum: [32, 16, 8, 4]
              description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else
                16. Unit: bits.'
            kv_precision:
              type: integer
              x-unit: bits
              minimum: 8
              maximum: 16
              enum: [16, 8]
              description: 'Bits in each number of the model''s cache. Default 16. Unit: bits.'
            input_tokens: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Mean tokens
                in one request''s prompt. Unit: tokens.'}
            output_tokens: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Mean tokens
                in one reply, its reasoning included. Unit: tokens.'}
            method:
              type: string
              enum: [full, lora, qlora]
              description: 'How the model is trained. Default: qlora at 4 bits, else full.'
            context_tokens: {type: integer, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Tokens
                in one sequence, prompt and reply together. Default: 2,048 in training, else 4,096. Unit: tokens.'}
            checkpointing: {type: boolean, description: 'Whether training recomputes activations, which saves memory
                and costs time. Default: only where memory needs it.'}
            memory_saver:
              type: string
              enum: [none, chunked_loss, pure_16bit, 8bit_optimizer, fused_step, offload_optimizer, offload_all]
              description: How training saves memory beyond checkpointing. Default chunked_loss.
            batch_size: {type: integer, x-unit: '', minimum: 1, maximum: 1000000, description: 'Inference: requests
                in flight. Training: sequences on each GPU, for its memory.'}
            min_tokens_per_s: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0, description: 'Each
                user''s stream, which sets the batch unless that is given. Default 30. Unit: tokens/s.'}
          additionalProperties: false
        buy:
          type: object
          properties:
            gpu:
              type: string
              maxLength: 200
              examples: [RTX 3090]
              description: The GPU.
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs that share
                one copy of the model. Default: the fewest that hold it. Unit: GPUs.'}
          additionalProperties: false
        catalog: {type: string, maxLength: 200, description: 'The id of a price snapshot to answer from. Default:
            the newest.'}
      additionalProperties: false
    BatchPoint:
      type: object
      properties:
        batch_size: {type: integer, description: Requests in flight.}
        output_tokens_per_s: {type: number, description: Of the whole replica.}
        tokens_per_s_per_user: {type: number}
        requests_per_s: {type: number}
      required: [batch_size, output_tokens_per_s, requests_per_s, tokens_per_s_per_user]
    ThroughputAnswer:
      type: object
      properties:
        summary: {type: string}
        task:
          type: string
          enum: [inference, training]
        model: {type: string}
        precision: {type: integer}
        gpu: {type: string}
        gpu_name: {type: string}
        gpu_count: {type: integer}
        batch_size:
          type: [integer, 'null']
          description: Requests in flight; 0 where even one misses min_tokens_per_s.
        output_tokens_per_s:
          type: [number, 'null']
          description: Of the whole replica.
        tokens_per_s_per_user:
          type: [number, 'null']
        requests_per_s:
          type: [number, 'null']
        curve:
          type: [array, 'null']
          description: From one request up to the most that the setup takes.
          items: {$ref: '#/components/schemas/BatchPoint'}
        tokens_per_s:
          type: [number, 'null']
          description: Steady training, of the whole setup.
        checkpointing:
          type: [boolean, 'null']
        per_gpu_gb:
          type: [number, 'null']
          description: Memory that training needs on each GPU.
        low: {type: number, description: Of the whole setup's tokens. Eight in ten measurements lie from `low` to
            `high`.}
        high: {type: number}
        basis: {type: string, description: What the figures rest on.}
        assumptions:
          type: array
          items: {$ref: '#/components/schemas/Assumption'}
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Caution'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
      required: [assumptions, basis, batch_size, catalog, checkpointing, curve, gpu, gpu_count, gpu_name, high,
        low, model, output_tokens_per_s, per_gpu_gb, precision, requests_per_s, summary, task, tokens_per_s, tokens_per_s_per_user,
        warnings]
    PowerLimitRequest:
      type: object
      properties:
        workload:
          type: object
          properties:
            utilization: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1, description: 'The share
                of all hours in which the GPUs are busy. A fraction: 0.15 is 15%.'}
            hours_per_day: {type: number, x-unit: h/day, exclusiveMinimum: 0, maximum: 24, description: 'Busy hours
                a day, on every day of the week. Unit: h/day.'}
            hours_per_week: {type: number, x-unit: h/week, exclusiveMinimum: 0, maximum: 168.0, description: 'Busy
                hours a week. Unit: h/week.'}
            hours_per_month: {type: number, x-unit: h/month, exclusiveMinimum: 0, maximum: 730.0, description: 'Busy
                hours a month. Unit: h/month.'}
            hours_total: {type: number, x-unit: h, exclusiveMinimum: 0, maximum: 175200.0, description: 'Busy hours
                in all, spread over the horizon. Unit: h.'}
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs busy at once.
                Default: the count to buy or rent, else what the model takes. Unit: GPUs.'}
            reference_gpu:
              type: string
              maxLength: 200
              examples: [RTX 4090]
              description: 'The GPU that the hours were counted on. Default: the GPU to buy or rent, else one by
                the memory needed.'
            pattern:
              type: string
              enum: [batch, interactive]
              description: 'batch (default): the work is fixed, so a faster GPU needs fewer hours. interactive (default
                for llm_generation): the hours are fixed.'
            task:
              type: string
              enum: [training, inference, llm_generation, image_generation]
              description: What the GPUs do. Default training. llm_generation is one stream of tokens.
            precision:
              type: integer
              x-unit: bits
              minimum: 4
              maximum: 32
              enum: [32, 16, 8, 4]
              description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else
                16. Unit: bits.'
            min_vram_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0, description: 'Memory needed
                on each GPU, as marketed. Unit: GB.'}
            model:
              type: string
              maxLength: 200
              examples: [Llama 3.1 70B]
              description: A model from which the memory is worked out. /v1/models lists them.
            parameters_b: {type: number, x-unit: B, exclusiveMinimum: 0, maximum: 100000.0, description: 'A model''s
                size in billions of parameters. Unit: B.'}
            method:
              type: string
              enum: [full, lora, qlora]
              description: 'How the model is trained. Default: qlora at 4 bits, else full.'
            context_tokens: {type: integer, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Tokens
                in one sequence, prompt and reply together. Default: 2,048 in training, else 4,096. Unit: tokens.'}
            batch_size: {type: integer, x-unit: '', minimum: 1, maximum: 1000000, description: Sequences or images
                at once. Default 1.}
            max_slowdown: {type: number, x-unit: x, minimum: 0.001, maximum: 1000000.0, description: The search
                leaves out setups more than this many times slower than the reference. Default 2.}
            min_tokens_per_s: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0, description: 'The
                slowest stream that will do: for traffic at the peak (default 30), or for llm_generation with a
                model. It replaces max_slowdown. Unit: tokens/s.'}
            needs_cuda: {type: boolean, description: 'Whether AMD and Apple are left out. Default true, but false
                for llm_generation or if you name one.'}
            gpus_per_job: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'How many one
                job needs in one machine. Default: all for training, else what the model takes. Unit: GPUs.'}
            kv_precision:
              type: integer
              x-unit: bits
              minimum: 8
              maximum: 16
              enum: [16, 8]
              description: 'Bits in each number of the model''s cache. Default 16. Unit: bits.'
            checkpointing: {type: boolean, description: 'Whether training recomputes activations, which saves memory
                and costs time. Default: only where memory needs it.'}
            memory_saver:
              type: string
              enum: [none, chunked_loss, pure_16bit, 8bit_optimizer, fused_step, offload_optimizer, offload_all]
              description: How training saves memory beyond checkpointing. Default chunked_loss.
          additionalProperties: false
        buy:
          type: object
          properties:
            gpu:
              type: string
              maxLength: 200
              examples: [RTX 3090]
              description: The GPU to buy. Without it the catalog is searched.
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to buy. Default:
                as many as the workload takes. Unit: GPUs.'}
            gpu_price: {type: number, x-unit: money/GPU, minimum: 0, maximum: 1000000000000.0, description: 'The
                price of each GPU. Needs buy.gpu. Unit: money/GPU.'}
            host_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The rest
                of the machine, or of all machines. 0 if you have a PC for the cards. Unit: money.'}
            system_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The
                whole purchase, instead of gpu_price and host_price. Unit: money.'}
            condition:
              type: string
              enum: [new, used, any]
              description: Whether used hardware will do. Default any.
            budget: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The most that
                the purchase may cost, with its surcharge. Unit: money.'}
            power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase
                at the wall while busy. Unit: W.'}
            idle_power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase
                at the wall while not busy. 0 if it is switched off. Unit: W.'}
            power_limit_w: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0, description: 'A
                limit on each GPU. Changes speed, and power unless power_w is given. Unit: W.'}
            upkeep_per_year: {type: number, x-unit: money/year, minimum: 0, maximum: 1000000000000.0, description: 'Administration,
                support and repairs. Unit: money/year.'}
            resale_value: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'What
                the purchase sells for at the horizon. Unit: money.'}
            lead_time_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'Months until
                it arrives; the work is rented meanwhile. Unit: months.'}
            surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to the
                purchase, such as sales tax. Default: a household''s VAT, else 0. A fraction: 0.15 is 15%.'}
            relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
                measurement of the bought setup's throughput over the reference's.}
            selling_cost: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the resale
                lost to fees and shipping. Default 0 with your own resale_value. A fraction: 0.15 is 15%.'}
            loan_rate: {type: number, x-unit: share/year, minimum: 0, maximum: 1, description: 'The interest on
                a loan for the purchase, a twelfth of it each month. A fraction a year.'}
            loan_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The loan''s level
                monthly payments. Default: the horizon. Unit: months.'}
            down_payment: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the purchase
                that is not borrowed. Default 0. A fraction: 0.15 is 15%.'}
            lease_per_month: {type: number, x-unit: money/month, minimum: 0, maximum: 1000000000000.0, description: 'Paid
                as each month starts, for the whole machine, instead of a purchase price. Unit: money/month.'}
            lease_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'Paid in full once
                begun. Default: the horizon. Unit: months.'}
            buyout_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Paid
                as the lease ends, to keep the machine. Without it the lease renews, and there is no resale. Unit:
                money.'}
          additionalProperties: false
        rent:
          type: object
          properties:
            gpu:
              type: string
              maxLength: 200
              examples: [H100]
              description: The GPU to rent. A family, such as H100, means any of its members.
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to rent. Default:
                as many as the workload takes. Unit: GPUs.'}
            providers:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [aws]
              minItems: 1
              maxItems: 200
              description: Only these providers. /v1/providers lists them.
            regions:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [EU]
              minItems: 1
              maxItems: 200
              description: Only these regions, or those in these countries or US states, or in the EU.
            instances:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [p5.48xlarge]
              minItems: 1
              maxItems: 200
              description: Only these instance types.
            plans:
              type: array
              items:
                type: string
                enum: [on_demand, spot, committed]
              minItems: 1
              maxItems: 200
              description: The plans to consider. Default on_demand.
            marketplaces: {type: boolean, description: 'Whether private hosts (Vast, RunPod Community) count. Default
                false.'}
            hourly_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for the whole rented setup, instead of the catalog. Unit: money/h.'}
            upfront_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Your
                quote''s payment at the start of each term. Needs commitment_months. Unit: money.'}
            commitment_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'The term
                of your quote, or of the offers to search. Unit: months.'}
            storage_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000000.0, description: 'Storage, billed
                whether the instance runs or not. Default 0. Unit: GB.'}
            storage_price: {type: number, x-unit: money/GB/month, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB-month. Default: the provider''s. Unit: money/GB/month.'}
            egress_gb_per_month: {type: number, x-unit: GB/month, minimum: 0, maximum: 1000000000.0, description: 'Data
                sent out of the cloud. Default 0. Unit: GB/month.'}
            egress_price: {type: number, x-unit: money/GB, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB. Default: the provider''s. Unit: money/GB.'}
            overhead_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'Hours billed on
                top of the work. Default 0; on spot, a loss for restarts. A fraction: 0.15 is 15%.'}
            price_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
                yearly change of rents. Default 0. A fraction a year.}
            surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to every
                rental cost, such as VAT or a university''s overhead. Default 0. A fraction: 0.15 is 15%.'}
            relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
                measurement of the rented setup's throughput over the reference's.}
            overflow_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'The
                rent for one hour of the workload that an owned machine cannot take. Default: your quote, else the
                cheapest on-demand offer. Unit: money/h.'}
            carbon_g_per_kwh: {type: number, x-unit: '', minimum: 0, maximum: 10000.0, description: 'Grams of CO2e
                per kWh in the cloud. Default: its region''s grid.'}
            gpu_hour_price: {type: number, x-unit: money/GPU/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for each GPU, instead of hourly_price. Unit: money/GPU/h.'}
            credits: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Cloud credits.
                They pay rental costs as they fall due, overflow too. Unit: money.'}
            credits_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The month at
                whose end the credits expire. Default 12. Unit: months.'}
          additionalProperties: false
        site: {$ref: '#/components/schemas/SiteFields'}
        finance: {$ref: '#/components/schemas/FinanceFields'}
        currency:
          type: string
          maxLength: 200
          examples: [EUR]
          description: The ISO 4217 code of all money in the request and the answer. Default USD.
        exchange_rate: {type: number, x-unit: '', minimum: 1.0e-06, maximum: 10000000.0, description: 'Units of
            the currency per US dollar. Default: the ECB''s.'}
        catalog: {type: string, maxLength: 200, description: 'The id of a price snapshot to answer from. Default:
            the newest.'}
        mixed_gpus:
          type: object
          x-as-text: 4090:1,3090:2
          additionalProperties: {type: integer, x-unit: GPUs, minimum: 1, maximum: 8}
          minProperties: 1
          maxProperties: 8
          description: Unlike cards in one machine, each with its count.
      additionalProperties: false
    PowerCurve:
      type: object
      properties:
        basis:
          type: string
          enum: [measured, pooled]
          description: The card's own sweeps, or those of other cards.
        source: {type: string}
        min_limit_w: {type: number}
        default_limit_w: {type: number}
        range_basis:
          type: string
          enum: [measured, estimated]
          description: Of `min_limit_w`.
        range_source: {type: string}
      required: [basis, default_limit_w, min_limit_w, range_basis, range_source, source]
    LimitPoint:
      type: object
      properties:
        power_w: {type: number, description: 'The whole machine at the wall, while busy.'}
        fits_circuit:
          type: [boolean, 'null']
          description: Null without `site.circuit_w`.
        heat_btu_per_hour: {type: integer, description: Given off while busy. In watts it is `power_w`.}
        limit_w: {type: number, description: On each GPU.}
        relative_speed: {type: number, description: 'Against the machine as asked for, without a limit.'}
        gpu_draw_w: {type: number, description: 'Each GPU, while busy.'}
        reference_speed: {type: number, description: 'Against the reference setup, as `buy.relative_speed` in a
            buy-or-rent answer.'}
        tokens_per_s:
          type: [number, 'null']
          description: For llm_generation with a model.
        energy_per_work:
          type: [number, 'null']
          description: '`power_w` over speed, against the machine without a limit.'
        energy_kwh_per_year: {type: number, description: Idle hours and cooling included.}
        carbon_kg_per_year:
          type: [number, 'null']
          description: CO2e from that energy; null where the grid is unknown.
        electricity_per_year: {type: number, description: At today's price.}
        electricity_savings_per_year: {type: number, description: Against the machine without a limit.}
        extra_hours_per_year: {type: number, description: How much longer a year's work takes. 0 for interactive
            work.}
        overflow_per_year:
          type: [number, 'null']
          description: Rent for work that the machine cannot take.
        total:
          type: [number, 'null']
          description: Over the horizon, as `buy.total` in a buy-or-rent answer.
        savings:
          type: [number, 'null']
          description: Over the horizon, against the machine without a limit.
        cost_per_work:
          type: [number, 'null']
          description: The total over the work done, in GPU-hours of the reference.
      required: [carbon_kg_per_year, cost_per_work, electricity_per_year, electricity_savings_per_year, energy_kwh_per_year,
        energy_per_work, extra_hours_per_year, fits_circuit, gpu_draw_w, heat_btu_per_hour, limit_w, overflow_per_year,
        power_w, reference_speed, relative_speed, savings, tokens_per_s, total]
    BestLimits:
      type: object
      properties:
        energy: {description: The least energy for a unit of work., $ref: '#/components/schemas/LimitPoint'}
        cost:
          description: The least total cost for a unit of work.
          anyOf:
          - {$ref: '#/components/schemas/LimitPoint'}
          - {type: 'null'}
        circuit:
          description: The highest limit that fits `site.circuit_w`.
          anyOf:
          - {$ref: '#/components/schemas/LimitPoint'}
          - {type: 'null'}
      required: [circuit, cost, energy]
    Layout:
      type: object
      properties:
        power_w: {type: number, description: 'The whole machine at the wall, while busy.'}
        fits_circuit:
          type: [boolean, 'null']
          description: Null without `site.circuit_w`.
        heat_btu_per_hour: {type: integer, description: Given off while busy. In watts it is `power_w`.}
        limit_w: {type: number, description: On each GPU.}
        relative_speed: {type: number, description: 'Against the machine as asked for, without a limit.'}
        gpu_draw_w: {type: number, description: 'Each GPU, while busy.'}
        reference_speed: {type: number, description: 'Against the reference setup, as `buy.relative_speed` in a
            buy-or-rent answer.'}
        tokens_per_s:
          type: [number, 'null']
          description: For llm_generation with a model.
        energy_per_work:
          type: [number, 'null']
          description: '`power_w` over speed, against the machine without a limit.'
        energy_kwh_per_year: {type: number, description: Idle hours and cooling included.}
        carbon_kg_per_year:
          type: [number, 'null']
          description: CO2e from that energy; null where the grid is unknown.
        electricity_per_year: {type: number, description: At today's price.}
        electricity_savings_per_year: {type: number, description: Against the machine without a limit.}
        extra_hours_per_year: {type: number, description: How much longer a year's work takes. 0 for interactive
            work.}
        overflow_per_year:
          type: [number, 'null']
          description: Rent for work that the machine cannot take.
        total:
          type: [number, 'null']
          description: Over the horizon, as `buy.total` in a buy-or-rent answer.
        savings:
          type: [number, 'null']
          description: Over the horizon, against the machine without a limit.
        cost_per_work:
          type: [number, 'null']
          description: The total over the work done, in GPU-hours of the reference.
        gpu_count: {type: integer}
        machine:
          type: string
          enum: [desktop, workstation, small_server, server, module_server, appliance]
        throughput_rank: {type: integer}
        cost_rank:
          type: [integer, 'null']
          description: By `cost_per_work`.
        system_price:
          type: [number, 'null']
          description: The whole machine, before the surcharge.
      required: [carbon_kg_per_year, cost_per_work, cost_rank, electricity_per_year, electricity_savings_per_year,
        energy_kwh_per_year, energy_per_work, extra_hours_per_year, fits_circuit, gpu_count, gpu_draw_w, heat_btu_per_hour,
        limit_w, machine, overflow_per_year, power_w, reference_speed, relative_speed, savings, system_price, throughput_rank,
        tokens_per_s, total]
    MixedCard:
      type: object
      properties:
        gpu: {type: string}
        gpu_name: {type: string}
        gpu_count: {type: integer}
        limit_w: {type: number}
        gpu_draw_w: {type: number}
        reference_speed: {type: number, description: One such card against the reference setup.}
      required: [gpu, gpu_count, gpu_draw_w, gpu_name, limit_w, reference_speed]
    MixedSetting:
      type: object
      properties:
        power_w: {type: number, description: 'The whole machine at the wall, while busy.'}
        fits_circuit:
          type: [boolean, 'null']
          description: Null without `site.circuit_w`.
        heat_btu_per_hour: {type: integer, description: Given off while busy. In watts it is `power_w`.}
        data_parallel_speed:
          type: [number, 'null']
          description: One training job, against the reference setup.
        independent_speed: {type: number, description: 'A job on each card, against the reference setup.'}
        cards:
          type: array
          items: {$ref: '#/components/schemas/MixedCard'}
      required: [cards, data_parallel_speed, fits_circuit, heat_btu_per_hour, independent_speed, power_w]
    MixedMachine:
      type: object
      properties:
        machine:
          type: string
          enum: [desktop, workstation, small_server, server, module_server, appliance]
        gpu_count: {type: integer}
        unlimited: {$ref: '#/components/schemas/MixedSetting'}
        at_limit:
          description: Every card at `buy.power_limit_w`.
          anyOf:
          - {$ref: '#/components/schemas/MixedSetting'}
          - {type: 'null'}
        data_parallel:
          description: Each card limited to the pace of the slowest, on the circuit.
          anyOf:
          - {$ref: '#/components/schemas/MixedSetting'}
          - {type: 'null'}
        independent:
          description: The limits that give separate jobs the most, on the circuit.
          anyOf:
          - {$ref: '#/components/schemas/MixedSetting'}
          - {type: 'null'}
      required: [at_limit, data_parallel, gpu_count, independent, machine, unlimited]
    PowerLimitAnswer:
      type: object
      properties:
        summary: {type: string}
        currency: {type: string}
        assumptions:
          type: array
          description: Every value that shaped the answer and that the request did not give.
          items: {$ref: '#/components/schemas/Assumption'}
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Caution'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
        horizon_months: {type: integer}
        utilization: {type: number, description: 'The workload''s, however its amount was given.'}
        gpu: {type: string}
        gpu_name: {type: string}
        gpu_count: {type: integer, description: GPUs in use.}
        machine:
          type: string
          enum: [desktop, workstation, small_server, server, module_server, appliance]
        curve: {$ref: '#/components/schemas/PowerCurve'}
        points:
          type: array
          description: From the card's lowest limit to its default.
          items: {$ref: '#/components/schemas/LimitPoint'}
        at_limit:
          description: The point for `buy.power_limit_w`.
          anyOf:
          - {$ref: '#/components/schemas/LimitPoint'}
          - {type: 'null'}
        best: {$ref: '#/components/schemas/BestLimits'}
        layouts:
          type: array
          description: Counts and limits that fit `site.circuit_w`, the fastest first.
          items: {$ref: '#/components/schemas/Layout'}
        mixed:
          description: For `mixed_gpus`.
          anyOf:
          - {$ref: '#/components/schemas/MixedMachine'}
          - {type: 'null'}
      required: [assumptions, at_limit, best, catalog, currency, curve, gpu, gpu_count, gpu_name, horizon_months,
        layouts, machine, mixed, points, summary, utilization, warnings]
    UpgradeRequest:
      type: object
      properties:
        upgrade: {$ref: '#/components/schemas/UpgradeFields'}
        workload:
          type: object
          properties:
            utilization: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1, description: 'The share
                of all hours in which the GPUs are busy. A fraction: 0.15 is 15%.'}
            hours_per_day: {type: number, x-unit: h/day, exclusiveMinimum: 0, maximum: 24, description: 'Busy hours
                a day, on every day of the week. Unit: h/day.'}
            hours_per_week: {type: number, x-unit: h/week, exclusiveMinimum: 0, maximum: 168.0, description: 'Busy
                hours a week. Unit: h/week.'}
            hours_per_month: {type: number, x-unit: h/month, exclusiveMinimum: 0, maximum: 730.0, description: 'Busy
                hours a month. Unit: h/month.'}
            hours_total: {type: number, x-unit: h, exclusiveMinimum: 0, maximum: 175200.0, description: 'Busy hours
                in all, spread over the horizon. Unit: h.'}
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs busy at once.
                Default: the count to buy or rent, else what the model takes. Unit: GPUs.'}
            reference_gpu:
              type: string
              maxLength: 200
              examples: [RTX 4090]
              description: 'The GPU that the hours were counted on. Default: the GPU to buy or rent, else one by
                the memory needed.'
            pattern:
              type: string
              enum: [batch, interactive]
              description: 'batch (default): the work is fixed, so a faster GPU needs fewer hours. interactive (default
                for llm_generation): the hours are fixed.'
            task:
              type: string
              enum: [training, inference, llm_generation, image_generation]
              description: What the GPUs do. Default training. llm_generation is one stream of tokens.
            precision:
              type: integer
              x-unit: bits
              minimum: 4
              maximum: 32
              enum: [32, 16, 8, 4]
              description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else
                16. Unit: bits.'
            min_vram_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0, description: 'Memory needed
                on each GPU, as marketed. Unit: GB.'}
            model:
              type: string
              maxLength: 200
              examples: [Llama 3.1 70B]
              description: A model from which the memory is worked out. /v1/models lists them.
            parameters_b: {type: number, x-unit: B, exclusiveMinimum: 0, maximum: 100000.0, description: 'A model''s
                size in billions of parameters. Unit: B.'}
            method:
              type: string
              enum: [full, lora, qlora]
              description: 'How the model is trained. Default: qlora at 4 bits, else full.'
            context_tokens: {type: integer, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Tokens
                in one sequence, prompt and reply together. Default: 2,048 in training, else 4,096. Unit: tokens.'}
            batch_size: {type: integer, x-unit: '', minimum: 1, maximum: 1000000, description: Sequences or images
                at once. Default 1.}
            max_slowdown: {type: number, x-unit: x, minimum: 0.001, maximum: 1000000.0, description: The search
                leaves out setups more than this many times slower than the reference. Default 2.}
            min_tokens_per_s: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0, description: 'The
                slowest stream that will do: for traffic at the peak (default 30), or for llm_generation with a
                model. It replaces max_slowdown. Unit: tokens/s.'}
            needs_cuda: {type: boolean, description: 'Whether AMD and Apple are left out. Default true, but false
                for llm_generation or if you name one.'}
            gpus_per_job: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'How many one
                job needs in one machine. Default: all for training, else what the model takes. Unit: GPUs.'}
            kv_precision:
              type: integer
              x-unit: bits
              minimum: 8
              maximum: 16
              enum: [16, 8]
              description: 'Bits in each number of the model''s cache. Default 16. Unit: bits.'
            checkpointing: {type: boolean, description: 'Whether training recomputes activations, which saves memory
                and costs time. Default: only where memory needs it.'}
            memory_saver:
              type: string
              enum: [none, chunked_loss, pure_16bit, 8bit_optimizer, fused_step, offload_optimizer, offload_all]
              description: How training saves memory beyond checkpointing. Default chunked_loss.
          additionalProperties: false
        buy:
          type: object
          properties:
            gpu:
              type: string
              maxLength: 200
              examples: [RTX 3090]
              description: The GPU to buy. Without it the catalog is searched.
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to buy. Default:
                as many as the workload takes. Unit: GPUs.'}
            gpu_price: {type: number, x-unit: money/GPU, minimum: 0, maximum: 1000000000000.0, description: 'The
                price of each GPU. Needs buy.gpu. Unit: money/GPU.'}
            host_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The rest
                of the machine, or of all machines. 0 if you have a PC for the cards. Unit: money.'}
            system_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The
                whole purchase, instead of gpu_price and host_price. Unit: money.'}
            condition:
              type: string
              enum: [new, used, any]
              description: Whether used hardware will do. Default any.
            budget: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The most that
                the purchase may cost, with its surcharge. Unit: money.'}
            power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase
                at the wall while busy. Unit: W.'}
            idle_power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase
                at the wall while not busy. 0 if it is switched off. Unit: W.'}
            power_limit_w: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0, description: 'A
                limit on each GPU. Changes speed, and power unless power_w is given. Unit: W.'}
            upkeep_per_year: {type: number, x-unit: money/year, minimum: 0, maximum: 1000000000000.0, description: 'Administration,
                support and repairs. Unit: money/year.'}
            resale_value: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'What
                the purchase sells for at the horizon. Unit: money.'}
            lead_time_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'Months until
                it arrives; the work is rented meanwhile. Unit: months.'}
            surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to the
                purchase, such as sales tax. Default: a household''s VAT, else 0. A fraction: 0.15 is 15%.'}
            relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
                measurement of the bought setup's throughput over the reference's.}
            selling_cost: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the resale
                lost to fees and shipping. Default 0 with your own resale_value. A fraction: 0.15 is 15%.'}
            loan_rate: {type: number, x-unit: share/year, minimum: 0, maximum: 1, description: 'The interest on
                a loan for the purchase, a twelfth of it each month. A fraction a year.'}
            loan_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The loan''s level
                monthly payments. Default: the horizon. Unit: months.'}
            down_payment: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the purchase
                that is not borrowed. Default 0. A fraction: 0.15 is 15%.'}
            lease_per_month: {type: number, x-unit: money/month, minimum: 0, maximum: 1000000000000.0, description: 'Paid
                as each month starts, for the whole machine, instead of a purchase price. Unit: money/month.'}
            lease_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'Paid in full once
                begun. Default: the horizon. Unit: months.'}
            buyout_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Paid
                as the lease ends, to keep the machine. Without it the lease renews, and there is no resale. Unit:
                money.'}
          additionalProperties: false
        rent:
          type: object
          properties:
            gpu:
              type: string
              maxLength: 200
              examples: [H100]
              description: The GPU to rent. A family, such as H100, means any of its members.
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to rent. Default:
                as many as the workload takes. Unit: GPUs.'}
            providers:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [aws]
              minItems: 1
              maxItems: 200
              description: Only these providers. /v1/providers lists them.
            regions:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [EU]
              minItems: 1
              maxItems: 200
              description: Only these regions, or those in these countries or US states, or in the EU.
            instances:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [p5.48xlarge]
              minItems: 1
              maxItems: 200
              description: Only these instance types.
            plans:
              type: array
              items:
                type: string
                enum: [on_demand, spot, committed]
              minItems: 1
              maxItems: 200
              description: The plans to consider. Default on_demand.
            marketplaces: {type: boolean, description: 'Whether private hosts (Vast, RunPod Community) count. Default
                false.'}
            hourly_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for the whole rented setup, instead of the catalog. Unit: money/h.'}
            upfront_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Your
                quote''s payment at the start of each term. Needs commitment_months. Unit: money.'}
            commitment_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'The term
                of your quote, or of the offers to search. Unit: months.'}
            storage_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000000.0, description: 'Storage, billed
                whether the instance runs or not. Default 0. Unit: GB.'}
            storage_price: {type: number, x-unit: money/GB/month, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB-month. Default: the provider''s. Unit: money/GB/month.'}
            egress_gb_per_month: {type: number, x-unit: GB/month, minimum: 0, maximum: 1000000000.0, description: 'Data
                sent out of the cloud. Default 0. Unit: GB/month.'}
            egress_price: {type: number, x-unit: money/GB, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB. Default: the provider''s. Unit: money/GB.'}
            overhead_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'Hours billed on
                top of the work. Default 0; on spot, a loss for restarts. A fraction: 0.15 is 15%.'}
            price_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
                yearly change of rents. Default 0. A fraction a year.}
            surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to every
                rental cost, such as VAT or a university''s overhead. Default 0. A fraction: 0.15 is 15%.'}
            relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
                measurement of the rented setup's throughput over the reference's.}
            overflow_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'The
                rent for one hour of the workload that an owned machine cannot take. Default: your quote, else the
                cheapest on-demand offer. Unit: money/h.'}
            carbon_g_per_kwh: {type: number, x-unit: '', minimum: 0, maximum: 10000.0, description: 'Grams of CO2e
                per kWh in the cloud. Default: its region''s grid.'}
            gpu_hour_price: {type: number, x-unit: money/GPU/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for each GPU, instead of hourly_price. Unit: money/GPU/h.'}
            credits: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Cloud credits.
                They pay rental costs as they fall due, overflow too. Unit: money.'}
            credits_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The month at
                whose end the credits expire. Default 12. Unit: months.'}
          additionalProperties: false
        site: {$ref: '#/components/schemas/SiteFields'}
        finance: {$ref: '#/components/schemas/FinanceFields'}
        currency:
          type: string
          maxLength: 200
          examples: [EUR]
          description: The ISO 4217 code of all money in the request and the answer. Default USD.
        exchange_rate: {type: number, x-unit: '', minimum: 1.0e-06, maximum: 10000000.0, description: 'Units of
            the currency per US dollar. Default: the ECB''s.'}
        catalog: {type: string, maxLength: 200, description: 'The id of a price snapshot to answer from. Default:
            the newest.'}
      additionalProperties: false
    UpgradeCosts:
      type: object
      properties:
        purchase: {type: number, description: 'With its surcharge. Under a lease, the buyout.'}
        electricity: {type: number}
        upkeep: {type: number}
        colocation: {type: number}
        overflow: {type: number, description: Work rented because the machine is full or has not arrived.}
        resale: {type: number, description: Of what is owned at the horizon. Negative.}
        financing: {type: number, description: 'A loan''s repayments, less the sum borrowed.'}
        lease: {type: number, description: With its surcharge.}
        credits: {type: number, description: 'Negative: the rent that they pay.'}
        tax: {type: number, description: The whole effect of tax; the other lines are before tax.}
        sale: {type: number, description: 'Of the owned GPUs, when the new ones arrive. Negative.'}
      required: [colocation, credits, electricity, financing, lease, overflow, purchase, resale, sale, tax, upkeep]
    Kept:
      type: object
      properties:
        gpu:
          type: [string, 'null']
          description: Null for hardware that the request does not name.
        gpu_name:
          type: [string, 'null']
        vram_gb:
          type: [number, 'null']
          description: On each GPU.
        relative_speed: {type: number, description: Throughput over the reference setup's.}
        speed_basis:
          type: string
          enum: [measured, estimated, given]
        gpu_count: {type: integer}
        machine:
          type: string
          enum: [desktop, workstation, small_server, server, module_server, appliance]
        power_w: {type: number, description: 'At the wall, while busy.'}
        busy_hours: {type: number, description: Over the horizon.}
        rented_share: {type: number, description: Of the work over the horizon.}
        energy_kwh: {type: number, description: 'Over the horizon, cooling included.'}
        carbon_kg:
          type: [number, 'null']
          description: CO2e from that energy; null where the grid is unknown.
        total: {type: number, description: The sum of `costs`.}
        costs: {$ref: '#/components/schemas/UpgradeCosts'}
      required: [busy_hours, carbon_kg, costs, energy_kwh, gpu, gpu_count, gpu_name, machine, power_w, relative_speed,
        rented_share, speed_basis, total, vram_gb]
    Replacement:
      type: object
      properties:
        gpu:
          type: [string, 'null']
          description: Null for hardware that the request does not name.
        gpu_name:
          type: [string, 'null']
        vram_gb:
          type: [number, 'null']
          description: On each GPU.
        relative_speed: {type: number, description: Throughput over the reference setup's.}
        speed_basis:
          type: string
          enum: [measured, estimated, given]
        gpu_count: {type: integer}
        machine:
          type: string
          enum: [desktop, workstation, small_server, server, module_server, appliance]
        power_w: {type: number, description: 'At the wall, while busy.'}
        busy_hours: {type: number, description: Over the horizon.}
        rented_share: {type: number, description: Of the work over the horizon.}
        energy_kwh: {type: number, description: 'Over the horizon, cooling included.'}
        carbon_kg:
          type: [number, 'null']
          description: CO2e from that energy; null where the grid is unknown.
        total: {type: number, description: The sum of `costs`.}
        costs: {$ref: '#/components/schemas/UpgradeCosts'}
        own_price: {type: boolean, description: Whether the price is the user's own.}
        source:
          type: [string, 'null']
          description: Of the price.
        date:
          type: [string, 'null']
          format: date
          description: Of the price.
        price_count:
          type: [integer, 'null']
          description: The observations behind the price, at least; null for one in the request.
        condition:
          type: [string, 'null']
          enum: [new, used, null]
        power_limit_w:
          type: [number, 'null']
          description: On each GPU.
        reuses_host: {type: boolean}
        speedup: {type: number, description: Throughput over the owned GPUs'.}
      required: [busy_hours, carbon_kg, condition, costs, date, energy_kwh, gpu, gpu_count, gpu_name, machine, own_price,
        power_limit_w, power_w, price_count, relative_speed, rented_share, reuses_host, source, speed_basis, speedup,
        total, vram_gb]
    UpgradeAnswer:
      type: object
      properties:
        summary: {type: string}
        currency: {type: string}
        assumptions:
          type: array
          description: Every value that shaped the answer and that the request did not give.
          items: {$ref: '#/components/schemas/Assumption'}
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Caution'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
        horizon_months: {type: integer}
        utilization: {type: number, description: 'The workload''s, however its amount was given.'}
        verdict:
          type: string
          enum: [keep, replace, keep_and_rent]
        savings:
          type: [number, 'null']
          description: 'What replacing saves: negative when keeping wins.'
        payback_days:
          type: [number, 'null']
          description: When lower running costs have repaid the purchase less the sale.
        hours_saved:
          type: [number, 'null']
          description: Busy hours that replacing saves, where neither choice rents.
        cost_per_hour_saved:
          type: [number, 'null']
          description: 'Where replacing costs more: what an hour must be worth to you.'
        keep:
          description: Null where the owned GPUs cannot do all the work.
          anyOf:
          - {$ref: '#/components/schemas/Kept'}
          - {type: 'null'}
        keep_and_rent:
          description: Null where there is no excess, or nothing to rent.
          anyOf:
          - {$ref: '#/components/schemas/Kept'}
          - {type: 'null'}
        replace:
          description: Null where nothing suitable can be bought.
          anyOf:
          - {$ref: '#/components/schemas/Replacement'}
          - {type: 'null'}
        rent:
          description: The cheapest way to rent all of the work.
          anyOf:
          - {$ref: '#/components/schemas/RentSide'}
          - {type: 'null'}
        sell_and_rent_total:
          type: [number, 'null']
          description: Selling the owned GPUs today and renting that.
        alternatives:
          type: array
          description: The next best five replacements, cheapest first.
          items: {$ref: '#/components/schemas/Replacement'}
      required: [alternatives, assumptions, catalog, cost_per_hour_saved, currency, horizon_months, hours_saved,
        keep, keep_and_rent, payback_days, rent, replace, savings, sell_and_rent_total, summary, utilization, verdict,
        warnings]
    HardwarePrice:
      type: object
      properties:
        condition:
          type: string
          enum: [new, used]
        system_gpus: {type: integer, description: '0 for a card alone, else the GPUs of the whole machine.'}
        price: {type: number, description: Without VAT.}
        own_price: {type: boolean}
        source: {type: string}
        date: {type: string, format: date, description: Of the latest observation.}
        count: {type: integer, description: 'The listings or sales behind it, at least.'}
        country: {type: string, description: Where it was observed.}
        vat_share: {type: number, description: The rate of VAT that was taken out of the observed price.}
        origin:
          type: string
          enum: [catalog, estimate]
          description: An estimate was brought up to date, or from abroad.
        well_founded: {type: boolean, description: Whether it is recent and broad enough to set a verdict.}
      required: [condition, count, country, date, origin, own_price, price, source, system_gpus, vat_share, well_founded]
    Gpu:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        vram_gb: {type: number, description: 'Of shared memory, what the GPU may use.'}
        vendor: {type: string}
        segment: {type: string}
        architecture: {type: string}
        compute_capability:
          type: [number, 'null']
        memory_type:
          type: [string, 'null']
        bandwidth_gb_s: {type: number}
        board_power_w: {type: number}
        fp32_tflops: {type: number}
        tensor_cores: {type: boolean}
        tensor16_tflops:
          type: [number, 'null']
          description: Dense, with FP32 accumulation.
        fp8_tflops:
          type: [number, 'null']
          description: Dense.
        int8_tops:
          type: [number, 'null']
          description: Dense.
        precisions:
          type: array
          description: Number formats with fast hardware paths.
          items: {type: string}
        nvlink:
          type: [string, 'null']
        form_factor: {type: string}
        cooling: {type: string}
        slot_width:
          type: [integer, 'null']
        release_date: {type: string, format: date}
        launch_price:
          type: [number, 'null']
          description: Not today's price.
        launch_price_source:
          type: [string, 'null']
        new_price:
          type: [number, 'null']
          description: Today's, of the card alone.
        used_price:
          type: [number, 'null']
          description: Today's, of the card alone.
        currency: {type: string}
        aliases:
          type: array
          items: {type: string}
        source: {type: string, description: Of the specifications.}
        date: {type: string, format: date}
        note:
          type: [string, 'null']
        prices:
          type: array
          description: Today's prices with their sources.
          items: {$ref: '#/components/schemas/HardwarePrice'}
        wall_power_w:
          type: [number, 'null']
          description: Of a whole computer, under load.
        wall_idle_w:
          type: [number, 'null']
        tasks:
          type: array
          description: Those that it is searched for; empty for all.
          items: {type: string}
        speed_of:
          type: [string, 'null']
          description: The same chip with other memory, whose speeds it shares.
      required: [aliases, architecture, bandwidth_gb_s, board_power_w, compute_capability, cooling, currency, date,
        form_factor, fp32_tflops, fp8_tflops, id, int8_tops, launch_price, launch_price_source, memory_type, name,
        new_price, note, nvlink, precisions, prices, release_date, segment, slot_width, source, speed_of, tasks,
        tensor16_tflops, tensor_cores, used_price, vendor, vram_gb, wall_idle_w, wall_power_w]
    GpuList:
      type: object
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Gpu'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
      required: [catalog, items]
    Offer:
      type: object
      properties:
        provider: {type: string}
        instance: {type: string}
        region:
          type: [string, 'null']
        plan:
          type: string
          enum: [on_demand, spot, committed]
        gpu: {type: string}
        gpu_count: {type: integer}
        hourly_price: {type: number, description: 'The whole instance, with the upfront price spread over the term.'}
        commitment_months: {type: integer}
        marketplace: {type: boolean}
        source: {type: string}
        date: {type: string, format: date}
        currency: {type: string}
        price_per_gpu_hour: {type: number}
        upfront_price: {type: number}
        own_price: {type: boolean}
        doubtful: {type: boolean, description: 'Old or implausibly cheap: it sets no verdict unless it is asked
            for by name.'}
        note:
          type: [string, 'null']
      required: [commitment_months, currency, date, doubtful, gpu, gpu_count, hourly_price, instance, marketplace,
        note, own_price, plan, price_per_gpu_hour, provider, region, source, upfront_price]
    OfferList:
      type: object
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Offer'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
      required: [catalog, items]
    Provider:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        aliases:
          type: array
          items: {type: string}
        marketplace: {type: boolean}
        storage_price:
          type: [number, 'null']
          description: Per GB-month.
        storage_source:
          type: [string, 'null']
        storage_date:
          type: [string, 'null']
          format: date
        egress_price:
          type: [number, 'null']
          description: Per GB.
        egress_source:
          type: [string, 'null']
        egress_date:
          type: [string, 'null']
          format: date
        currency: {type: string}
        source:
          type: [string, 'null']
        date:
          type: [string, 'null']
          format: date
        note:
          type: [string, 'null']
      required: [aliases, currency, date, egress_date, egress_price, egress_source, id, marketplace, name, note,
        source, storage_date, storage_price, storage_source]
    ProviderList:
      type: object
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Provider'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
      required: [catalog, items]
    Tariff:
      type: object
      properties:
        location: {type: string}
        name: {type: string}
        sector:
          type: string
          enum: [residential, commercial, industrial]
        price_per_kwh: {type: number}
        currency: {type: string}
        period: {type: string}
        origin:
          type: string
          enum: [catalog, estimate]
        own_price: {type: boolean}
        source: {type: string}
        date: {type: string, format: date}
        carbon_g_per_kwh:
          type: [number, 'null']
        note:
          type: [string, 'null']
      required: [carbon_g_per_kwh, currency, date, location, name, note, origin, own_price, period, price_per_kwh,
        sector, source]
    TariffList:
      type: object
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Tariff'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
      required: [catalog, items]
    Model:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        parameters_b: {type: number}
        active_parameters_b: {type: number, description: Those that one token passes through.}
        max_context_tokens: {type: integer}
        released_bits: {type: integer}
        source: {type: string}
        date: {type: string, format: date}
      required: [active_parameters_b, date, id, max_context_tokens, name, parameters_b, released_bits, source]
    ModelList:
      type: object
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Model'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
      required: [catalog, items]
    FeedOutcome:
      type: object
      properties:
        status: {type: string}
        date:
          type: [string, 'null']
          format: date
          description: Of the rows that the catalog has from the feed.
        message:
          type: [string, 'null']
      required: [date, message, status]
    Snapshot:
      type: object
      properties:
        id: {type: string}
        date: {type: string, format: date, description: Of its prices.}
        created:
          type: [string, 'null']
          description: When it was written.
        current: {type: boolean, description: Whether answers come from it by default.}
        bundled: {type: boolean, description: Whether it shipped with a release.}
        feeds:
          type: object
          additionalProperties: {$ref: '#/components/schemas/FeedOutcome'}
      required: [bundled, created, current, date, feeds, id]
    SnapshotList:
      type: object
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Snapshot'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
      required: [catalog, items]
    RentPoint:
      type: object
      properties:
        date: {type: string, format: date}
        series: {type: string, description: 'Prices are comparable only within one series, GPU, term and kind of
            market.'}
        gpu: {type: string}
        plan:
          type: string
          enum: [on_demand, spot, committed]
        commitment_months: {type: integer}
        marketplace: {type: boolean}
        provider:
          type: [string, 'null']
        price_per_gpu_hour: {type: number, description: The median provider's in that week.}
        lowest:
          type: [number, 'null']
        highest:
          type: [number, 'null']
        currency: {type: string}
        providers: {type: integer}
        change:
          type: [number, 'null']
          description: Since the series' previous point, among the providers in both.
        source: {type: string}
      required: [change, commitment_months, currency, date, gpu, highest, lowest, marketplace, plan, price_per_gpu_hour,
        provider, providers, series, source]
    PurchasePoint:
      type: object
      properties:
        date: {type: string, format: date}
        series:
          type: [string, 'null']
          description: Prices are comparable only within one series, GPU, condition and country.
        gpu: {type: string}
        condition:
          type: string
          enum: [new, used]
        system_gpus: {type: integer, description: '0 for a card alone, else the GPUs of the whole machine.'}
        country: {type: string}
        price:
          type: [number, 'null']
          description: Without VAT, at the catalog's exchange rate; null where it has none.
        currency: {type: string}
        observed_price: {type: number}
        observed_currency: {type: string}
        vat_share: {type: number, description: The rate of VAT that the observed price includes.}
        sold: {type: boolean, description: 'Of completed sales, not asks.'}
        count:
          type: [integer, 'null']
          description: The listings or sales behind it, at least.
        doubtful: {type: boolean, description: 'It shows a direction, and sets no verdict.'}
        change:
          type: [number, 'null']
          description: Since the series' previous point.
        source: {type: string}
        note:
          type: [string, 'null']
      required: [change, condition, count, country, currency, date, doubtful, gpu, note, observed_currency, observed_price,
        price, series, sold, source, system_gpus, vat_share]
    RentPointList:
      type: object
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/RentPoint'}
        purchases:
          type: array
          items: {$ref: '#/components/schemas/PurchasePoint'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
      required: [catalog, items, purchases]
    ApiPrice:
      type: object
      properties:
        provider: {type: string}
        model: {type: string}
        input_price: {type: number, description: Per million tokens.}
        cached_input_price:
          type: [number, 'null']
          description: 'Null where none is listed: the input price then applies.'
        output_price: {type: number, description: Per million tokens.}
        source: {type: string}
        date: {type: string, format: date, description: When it was seen listed.}
        currency: {type: string}
        own_price: {type: boolean}
        note:
          type: [string, 'null']
      required: [cached_input_price, currency, date, input_price, model, note, output_price, own_price, provider,
        source]
    ApiPriceList:
      type: object
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/ApiPrice'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
      required: [catalog, items]
    FleetRequest:
      type: object
      properties:
        usage:
          type: array
          items: {type: number, minimum: 0, maximum: 100000}
          minItems: 1
          maxItems: 175320
          description: The GPUs in use, hour by hour.
        workload:
          type: object
          properties:
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs busy at once.
                Default: the count to buy or rent, else what the model takes. Unit: GPUs.'}
            reference_gpu:
              type: string
              maxLength: 200
              examples: [RTX 4090]
              description: 'The GPU that the hours were counted on. Default: the GPU to buy or rent, else one by
                the memory needed.'
            pattern:
              type: string
              enum: [batch, interactive]
              description: 'batch (default): the work is fixed, so a faster GPU needs fewer hours. interactive (default
                for llm_generation): the hours are fixed.'
            task:
              type: string
              enum: [training, inference, llm_generation, image_generation]
              description: What the GPUs do. Default training. llm_generation is one stream of tokens.
            precision:
              type: integer
              x-unit: bits
              minimum: 4
              maximum: 32
              enum: [32, 16, 8, 4]
              description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else
                16. Unit: bits.'
            min_vram_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0, description: 'Memory needed
                on each GPU, as marketed. Unit: GB.'}
            model:
              type: string
              maxLength: 200
              examples: [Llama 3.1 70B]
              description: A model from which the memory is worked out. /v1/models lists them.
            parameters_b: {type: number, x-unit: B, exclusiveMinimum: 0, maximum: 100000.0, description: 'A model''s
                size in billions of parameters. Unit: B.'}
            method:
              type: string
              enum: [full, lora, qlora]
              description: 'How the model is trained. Default: qlora at 4 bits, else full.'
            context_tokens: {type: integer, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Tokens
                in one sequence, prompt and reply together. Default: 2,048 in training, else 4,096. Unit: tokens.'}
            batch_size: {type: integer, x-unit: '', minimum: 1, maximum: 1000000, description: Sequences or images
                at once. Default 1.}
            max_slowdown: {type: number, x-unit: x, minimum: 0.001, maximum: 1000000.0, description: The search
                leaves out setups more than this many times slower than the reference. Default 2.}
            min_tokens_per_s: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0, description: 'The
                slowest stream that will do: for traffic at the peak (default 30), or for llm_generation with a
                model. It replaces max_slowdown. Unit: tokens/s.'}
            needs_cuda: {type: boolean, description: 'Whether AMD and Apple are left out. Default true, but false
                for llm_generation or if you name one.'}
            gpus_per_job: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'How many one
                job needs in one machine. Default: all for training, else what the model takes. Unit: GPUs.'}
            kv_precision:
              type: integer
              x-unit: bits
              minimum: 8
              maximum: 16
              enum: [16, 8]
              description: 'Bits in each number of the model''s cache. Default 16. Unit: bits.'
            checkpointing: {type: boolean, description: 'Whether training recomputes activations, which saves memory
                and costs time. Default: only where memory needs it.'}
            memory_saver:
              type: string
              enum: [none, chunked_loss, pure_16bit, 8bit_optimizer, fused_step, offload_optimizer, offload_all]
              description: How training saves memory beyond checkpointing. Default chunked_loss.
          additionalProperties: false
        buy:
          type: object
          properties:
            gpu:
              type: string
              maxLength: 200
              examples: [RTX 3090]
              description: The GPU to buy. Without it the catalog is searched.
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to buy. Default:
                as many as the workload takes. Unit: GPUs.'}
            gpu_price: {type: number, x-unit: money/GPU, minimum: 0, maximum: 1000000000000.0, description: 'The
                price of each GPU. Needs buy.gpu. Unit: money/GPU.'}
            host_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The rest
                of the machine, or of all machines. 0 if you have a PC for the cards. Unit: money.'}
            system_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The
                whole purchase, instead of gpu_price and host_price. Unit: money.'}
            condition:
              type: string
              enum: [new, used, any]
              description: Whether used hardware will do. Default any.
            budget: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The most that
                the purchase may cost, with its surcharge. Unit: money.'}
            power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase
                at the wall while busy. Unit: W.'}
            idle_power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase
                at the wall while not busy. 0 if it is switched off. Unit: W.'}
            power_limit_w: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0, description: 'A
                limit on each GPU. Changes speed, and power unless power_w is given. Unit: W.'}
            upkeep_per_year: {type: number, x-unit: money/year, minimum: 0, maximum: 1000000000000.0, description: 'Administration,
                support and repairs. Unit: money/year.'}
            resale_value: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'What
                the purchase sells for at the horizon. Unit: money.'}
            lead_time_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'Months until
                it arrives; the work is rented meanwhile. Unit: months.'}
            surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to the
                purchase, such as sales tax. Default: a household''s VAT, else 0. A fraction: 0.15 is 15%.'}
            relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
                measurement of the bought setup's throughput over the reference's.}
            selling_cost: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the resale
                lost to fees and shipping. Default 0 with your own resale_value. A fraction: 0.15 is 15%.'}
            loan_rate: {type: number, x-unit: share/year, minimum: 0, maximum: 1, description: 'The interest on
                a loan for the purchase, a twelfth of it each month. A fraction a year.'}
            loan_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The loan''s level
                monthly payments. Default: the horizon. Unit: months.'}
            down_payment: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the purchase
                that is not borrowed. Default 0. A fraction: 0.15 is 15%.'}
            lease_per_month: {type: number, x-unit: money/month, minimum: 0, maximum: 1000000000000.0, description: 'Paid
                as each month starts, for the whole machine, instead of a purchase price. Unit: money/month.'}
            lease_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'Paid in full once
                begun. Default: the horizon. Unit: months.'}
            buyout_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Paid
                as the lease ends, to keep the machine. Without it the lease renews, and there is no resale. Unit:
                money.'}
          additionalProperties: false
        rent:
          type: object
          properties:
            gpu:
              type: string
              maxLength: 200
              examples: [H100]
              description: The GPU to rent. A family, such as H100, means any of its members.
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to rent. Default:
                as many as the workload takes. Unit: GPUs.'}
            providers:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [aws]
              minItems: 1
              maxItems: 200
              description: Only these providers. /v1/providers lists them.
            regions:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [EU]
              minItems: 1
              maxItems: 200
              description: Only these regions, or those in these countries or US states, or in the EU.
            instances:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [p5.48xlarge]
              minItems: 1
              maxItems: 200
              description: Only these instance types.
            plans:
              type: array
              items:
                type: string
                enum: [on_demand, spot, committed]
              minItems: 1
              maxItems: 200
              description: The plans to consider. Default on_demand.
            marketplaces: {type: boolean, description: 'Whether private hosts (Vast, RunPod Community) count. Default
                false.'}
            hourly_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for the whole rented setup, instead of the catalog. Unit: money/h.'}
            upfront_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Your
                quote''s payment at the start of each term. Needs commitment_months. Unit: money.'}
            commitment_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'The term
                of your quote, or of the offers to search. Unit: months.'}
            storage_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000000.0, description: 'Storage, billed
                whether the instance runs or not. Default 0. Unit: GB.'}
            storage_price: {type: number, x-unit: money/GB/month, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB-month. Default: the provider''s. Unit: money/GB/month.'}
            egress_gb_per_month: {type: number, x-unit: GB/month, minimum: 0, maximum: 1000000000.0, description: 'Data
                sent out of the cloud. Default 0. Unit: GB/month.'}
            egress_price: {type: number, x-unit: money/GB, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB. Default: the provider''s. Unit: money/GB.'}
            overhead_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'Hours billed on
                top of the work. Default 0; on spot, a loss for restarts. A fraction: 0.15 is 15%.'}
            price_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
                yearly change of rents. Default 0. A fraction a year.}
            surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to every
                rental cost, such as VAT or a university''s overhead. Default 0. A fraction: 0.15 is 15%.'}
            relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
                measurement of the rented setup's throughput over the reference's.}
            overflow_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'The
                rent for one hour of the workload that an owned machine cannot take. Default: your quote, else the
                cheapest on-demand offer. Unit: money/h.'}
            carbon_g_per_kwh: {type: number, x-unit: '', minimum: 0, maximum: 10000.0, description: 'Grams of CO2e
                per kWh in the cloud. Default: its region''s grid.'}
            gpu_hour_price: {type: number, x-unit: money/GPU/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for each GPU, instead of hourly_price. Unit: money/GPU/h.'}
            credits: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Cloud credits.
                They pay rental costs as they fall due, overflow too. Unit: money.'}
            credits_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The month at
                whose end the credits expire. Default 12. Unit: months.'}
            reserved_hourly_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for one reserved setup, paid for every hour of its term. Unit: money/h.'}
            reserved_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'A reservation''s
                term. Default: 12 for your quote, any in the catalog. Unit: months.'}
            reserved_upfront_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Your
                quote''s payment for one reserved setup as each term starts. Unit: money.'}
            reserved_gpu:
              type: string
              maxLength: 200
              examples: [H100]
              description: The GPU to reserve, if it is not rent.gpu.
            reserved_gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'The GPUs
                in the setup of your reserved quote. Default: as in a rented one. Unit: GPUs.'}
            reserved_relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: 'Of
                your reserved quote, GPU for GPU against the log''s. Default: as rented.'}
          additionalProperties: false
        site: {$ref: '#/components/schemas/SiteFields'}
        finance: {$ref: '#/components/schemas/FinanceFields'}
        currency:
          type: string
          maxLength: 200
          examples: [EUR]
          description: The ISO 4217 code of all money in the request and the answer. Default USD.
        exchange_rate: {type: number, x-unit: '', minimum: 1.0e-06, maximum: 10000000.0, description: 'Units of
            the currency per US dollar. Default: the ECB''s.'}
        catalog: {type: string, maxLength: 200, description: 'The id of a price snapshot to answer from. Default:
            the newest.'}
      additionalProperties: false
      required: [usage]
    FleetUploadRequest:
      type: object
      properties:
        usage: {type: string, format: binary, description: 'A series, job list, sacct or GPU log, or cloud bill:
            text, zip, gzip or xlsx. Not kept.'}
        usage_columns: {type: string, maxLength: 2000, description: 'The log''s columns in order, in place of its
            header; - for one to ignore.'}
        busy_threshold: {type: number, x-unit: share, minimum: 0, exclusiveMaximum: 1, description: 'In a log of
            utilization, a GPU is in use while its utilization is above this. Default 0. A fraction: 0.15 is 15%.'}
        date_order:
          type: string
          enum: [day_first, month_first]
          description: For a log whose dates do not settle it.
        workload.gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs busy at
            once. Default: the count to buy or rent, else what the model takes. Unit: GPUs.'}
        workload.reference_gpu: {type: string, maxLength: 200, description: 'The GPU that the hours were counted
            on. Default: the GPU to buy or rent, else one by the memory needed.'}
        workload.pattern:
          type: string
          enum: [batch, interactive]
          description: 'batch (default): the work is fixed, so a faster GPU needs fewer hours. interactive (default
            for llm_generation): the hours are fixed.'
        workload.task:
          type: string
          enum: [training, inference, llm_generation, image_generation]
          description: What the GPUs do. Default training. llm_generation is one stream of tokens.
        workload.precision:
          type: integer
          x-unit: bits
          minimum: 4
          maximum: 32
          enum: [32, 16, 8, 4]
          description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else 16.
            Unit: bits.'
        workload.min_vram_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0, description: 'Memory needed
            on each GPU, as marketed. Unit: GB.'}
        workload.model: {type: string, maxLength: 200, description: A model from which the memory is worked out.
            /v1/models lists them.}
        workload.parameters_b: {type: number, x-unit: B, exclusiveMinimum: 0, maximum: 100000.0, description: 'A
            model''s size in billions of parameters. Unit: B.'}
        workload.method:
          type: string
          enum: [full, lora, qlora]
          description: 'How the model is trained. Default: qlora at 4 bits, else full.'
        workload.context_tokens: {type: integer, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Tokens
            in one sequence, prompt and reply together. Default: 2,048 in training, else 4,096. Unit: tokens.'}
        workload.batch_size: {type: integer, x-unit: '', minimum: 1, maximum: 1000000, description: Sequences or
            images at once. Default 1.}
        workload.max_slowdown: {type: number, x-unit: x, minimum: 0.001, maximum: 1000000.0, description: The search
            leaves out setups more than this many times slower than the reference. Default 2.}
        workload.min_tokens_per_s: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0, description: 'The
            slowest stream that will do: for traffic at the peak (default 30), or for llm_generation with a model.
            It replaces max_slowdown. Unit: tokens/s.'}
        workload.needs_cuda: {type: boolean, description: 'Whether AMD and Apple are left out. Default true, but
            false for llm_generation or if you name one.'}
        workload.gpus_per_job: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'How many
            one job needs in one machine. Default: all for training, else what the model takes. Unit: GPUs.'}
        workload.kv_precision:
          type: integer
          x-unit: bits
          minimum: 8
          maximum: 16
          enum: [16, 8]
          description: 'Bits in each number of the model''s cache. Default 16. Unit: bits.'
        workload.checkpointing: {type: boolean, description: 'Whether training recomputes activations, which saves
            memory and costs time. Default: only where memory needs it.'}
        workload.memory_saver:
          type: string
          enum: [none, chunked_loss, pure_16bit, 8bit_optimizer, fused_step, offload_optimizer, offload_all]
          description: How training saves memory beyond checkpointing. Default chunked_loss.
        buy.gpu: {type: string, maxLength: 200, description: The GPU to buy. Without it the catalog is searched.}
        buy.gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to buy. Default:
            as many as the workload takes. Unit: GPUs.'}
        buy.gpu_price: {type: number, x-unit: money/GPU, minimum: 0, maximum: 1000000000000.0, description: 'The
            price of each GPU. Needs buy.gpu. Unit: money/GPU.'}
        buy.host_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The rest
            of the machine, or of all machines. 0 if you have a PC for the cards. Unit: money.'}
        buy.system_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The
            whole purchase, instead of gpu_price and host_price. Unit: money.'}
        buy.condition:
          type: string
          enum: [new, used, any]
          description: Whether used hardware will do. Default any.
        buy.budget: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'The most that
            the purchase may cost, with its surcharge. Unit: money.'}
        buy.power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase
            at the wall while busy. Unit: W.'}
        buy.idle_power_w: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0, description: 'The whole purchase
            at the wall while not busy. 0 if it is switched off. Unit: W.'}
        buy.power_limit_w: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0, description: 'A
            limit on each GPU. Changes speed, and power unless power_w is given. Unit: W.'}
        buy.upkeep_per_year: {type: number, x-unit: money/year, minimum: 0, maximum: 1000000000000.0, description: 'Administration,
            support and repairs. Unit: money/year.'}
        buy.resale_value: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'What
            the purchase sells for at the horizon. Unit: money.'}
        buy.lead_time_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'Months until
            it arrives; the work is rented meanwhile. Unit: months.'}
        buy.surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to the
            purchase, such as sales tax. Default: a household''s VAT, else 0. A fraction: 0.15 is 15%.'}
        buy.relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
            measurement of the bought setup's throughput over the reference's.}
        buy.selling_cost: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the resale
            lost to fees and shipping. Default 0 with your own resale_value. A fraction: 0.15 is 15%.'}
        buy.loan_rate: {type: number, x-unit: share/year, minimum: 0, maximum: 1, description: 'The interest on
            a loan for the purchase, a twelfth of it each month. A fraction a year.'}
        buy.loan_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The loan''s level
            monthly payments. Default: the horizon. Unit: months.'}
        buy.down_payment: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of the purchase
            that is not borrowed. Default 0. A fraction: 0.15 is 15%.'}
        buy.lease_per_month: {type: number, x-unit: money/month, minimum: 0, maximum: 1000000000000.0, description: 'Paid
            as each month starts, for the whole machine, instead of a purchase price. Unit: money/month.'}
        buy.lease_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'Paid in full once
            begun. Default: the horizon. Unit: months.'}
        buy.buyout_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Paid
            as the lease ends, to keep the machine. Without it the lease renews, and there is no resale. Unit: money.'}
        rent.gpu: {type: string, maxLength: 200, description: 'The GPU to rent. A family, such as H100, means any
            of its members.'}
        rent.gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to rent. Default:
            as many as the workload takes. Unit: GPUs.'}
        rent.providers:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [aws]
          minItems: 1
          maxItems: 200
          description: Only these providers. /v1/providers lists them.
        rent.regions:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [EU]
          minItems: 1
          maxItems: 200
          description: Only these regions, or those in these countries or US states, or in the EU.
        rent.instances:
          type: array
          items:
            type: string
            maxLength: 200
            examples: [p5.48xlarge]
          minItems: 1
          maxItems: 200
          description: Only these instance types.
        rent.plans:
          type: array
          items:
            type: string
            enum: [on_demand, spot, committed]
          minItems: 1
          maxItems: 200
          description: The plans to consider. Default on_demand.
        rent.marketplaces: {type: boolean, description: 'Whether private hosts (Vast, RunPod Community) count. Default
            false.'}
        rent.hourly_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
            own quote for the whole rented setup, instead of the catalog. Unit: money/h.'}
        rent.upfront_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Your
            quote''s payment at the start of each term. Needs commitment_months. Unit: money.'}
        rent.commitment_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'The term
            of your quote, or of the offers to search. Unit: months.'}
        rent.storage_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000000.0, description: 'Storage, billed
            whether the instance runs or not. Default 0. Unit: GB.'}
        rent.storage_price: {type: number, x-unit: money/GB/month, minimum: 0, maximum: 1000000000000.0, description: 'Per
            GB-month. Default: the provider''s. Unit: money/GB/month.'}
        rent.egress_gb_per_month: {type: number, x-unit: GB/month, minimum: 0, maximum: 1000000000.0, description: 'Data
            sent out of the cloud. Default 0. Unit: GB/month.'}
        rent.egress_price: {type: number, x-unit: money/GB, minimum: 0, maximum: 1000000000000.0, description: 'Per
            GB. Default: the provider''s. Unit: money/GB.'}
        rent.overhead_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'Hours billed on
            top of the work. Default 0; on spot, a loss for restarts. A fraction: 0.15 is 15%.'}
        rent.price_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
            yearly change of rents. Default 0. A fraction a year.}
        rent.surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to every
            rental cost, such as VAT or a university''s overhead. Default 0. A fraction: 0.15 is 15%.'}
        rent.relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
            measurement of the rented setup's throughput over the reference's.}
        rent.overflow_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'The
            rent for one hour of the workload that an owned machine cannot take. Default: your quote, else the cheapest
            on-demand offer. Unit: money/h.'}
        rent.carbon_g_per_kwh: {type: number, x-unit: '', minimum: 0, maximum: 10000.0, description: 'Grams of CO2e
            per kWh in the cloud. Default: its region''s grid.'}
        rent.gpu_hour_price: {type: number, x-unit: money/GPU/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
            own quote for each GPU, instead of hourly_price. Unit: money/GPU/h.'}
        rent.credits: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Cloud credits.
            They pay rental costs as they fall due, overflow too. Unit: money.'}
        rent.credits_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The month at
            whose end the credits expire. Default 12. Unit: months.'}
        site.location: {type: string, maxLength: 200, description: A country or US state. Gives the electricity
            price and carbon intensity.}
        site.sector:
          type: string
          enum: [residential, commercial, industrial]
          description: 'The tariff. Default: residential for a desktop, else commercial.'
        site.electricity_price: {type: number, x-unit: money/kWh, minimum: 0, maximum: 1000000000000.0, description: 'Per
            kWh. Default: the location''s, else the US average. Unit: money/kWh.'}
        site.electricity_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
            yearly change of the electricity price. Default 0. A fraction a year.}
        site.pue: {type: number, x-unit: x, minimum: 1, maximum: 10, description: 'Cooling overhead, as a factor
            on the energy. Default: by kind of machine.'}
        site.colocation_per_kw_month: {type: number, x-unit: money/kW/month, minimum: 0, maximum: 1000000000000.0,
          description: 'Rack rent on power_w. Default: an estimate for servers, else 0. Unit: money/kW/month.'}
        site.circuit_w: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0, description: 'The
            continuous power that the circuit or supply allows. Unit: W.'}
        site.carbon_g_per_kwh: {type: number, x-unit: '', minimum: 0, maximum: 10000.0, description: 'Grams of CO2e
            per kWh at the site. Default: its grid.'}
        finance.horizon_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The time
            over which costs are compared. Default 36. Unit: months.'}
        finance.discount_rate: {type: number, x-unit: share/year, minimum: 0, maximum: 1, description: The cost
            of capital. Default 0. A fraction a year.}
        finance.tax_rate: {type: number, x-unit: share, minimum: 0, exclusiveMaximum: 1, description: 'The tax on
            profit that costs and write-offs save. Default 0. A fraction: 0.15 is 15%.'}
        finance.depreciation:
          type: string
          enum: [straight_line, macrs_5, immediate]
          description: How the purchase is written off. Default straight_line.
        finance.depreciation_years: {type: integer, x-unit: years, minimum: 1, maximum: 50, description: 'The years
            of a straight line. Default 5. Unit: years.'}
        currency: {type: string, maxLength: 200, description: The ISO 4217 code of all money in the request and
            the answer. Default USD.}
        exchange_rate: {type: number, x-unit: '', minimum: 1.0e-06, maximum: 10000000.0, description: 'Units of
            the currency per US dollar. Default: the ECB''s.'}
        catalog: {type: string, maxLength: 200, description: 'The id of a price snapshot to answer from. Default:
            the newest.'}
        rent.reserved_hourly_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
            own quote for one reserved setup, paid for every hour of its term. Unit: money/h.'}
        rent.reserved_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'A reservation''s
            term. Default: 12 for your quote, any in the catalog. Unit: months.'}
        rent.reserved_upfront_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Your
            quote''s payment for one reserved setup as each term starts. Unit: money.'}
        rent.reserved_gpu: {type: string, maxLength: 200, description: 'The GPU to reserve, if it is not rent.gpu.'}
        rent.reserved_gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'The GPUs
            in the setup of your reserved quote. Default: as in a rented one. Unit: GPUs.'}
        rent.reserved_relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: 'Of
            your reserved quote, GPU for GPU against the log''s. Default: as rented.'}
      required: [usage]
    FleetCosts:
      type: object
      properties:
        purchase: {type: number, description: 'With its surcharge. Under a lease, the buyout.'}
        electricity: {type: number}
        upkeep: {type: number}
        colocation: {type: number}
        overflow: {type: number, description: 'The machines'' share of the work, rented until they arrive.'}
        resale: {type: number, description: Negative; less the selling cost.}
        financing: {type: number, description: 'A loan''s repayments, less the sum borrowed.'}
        lease: {type: number, description: With its surcharge.}
        credits: {type: number, description: 'Negative: the rent that they pay.'}
        tax: {type: number, description: The whole effect of tax; the other lines are before tax.}
        compute: {type: number}
        upfront: {type: number}
        storage: {type: number}
        egress: {type: number}
        reserved: {type: number, description: 'Reserved setups, their upfront price included.'}
      required: [colocation, compute, credits, egress, electricity, financing, lease, overflow, purchase, resale,
        reserved, storage, tax, upfront, upkeep]
    FleetMachine:
      type: object
      properties:
        gpu:
          type: [string, 'null']
          description: Null for hardware that the request does not name.
        gpu_name:
          type: [string, 'null']
        vram_gb:
          type: [number, 'null']
          description: On each GPU.
        relative_speed: {type: number, description: 'GPU for GPU, against those of the log.'}
        speed_basis:
          type: string
          enum: [measured, estimated, given]
        gpu_count: {type: integer, description: In one machine or rented setup.}
        carbon_kg:
          type: [number, 'null']
          description: CO2e from electricity over the horizon; null where the grid is unknown.
        gpu_hours: {type: number, description: 'Worked over the horizon, by the whole fleet.'}
        own_price: {type: boolean, description: Whether the price is the user's own.}
        source:
          type: [string, 'null']
          description: Of the price.
        date:
          type: [string, 'null']
          format: date
          description: Of the price.
        price_count:
          type: [integer, 'null']
          description: The observations behind the price, at least; null for one in the request.
        machine:
          type: string
          enum: [desktop, workstation, small_server, server, module_server, appliance]
        condition:
          type: [string, 'null']
          enum: [new, used, null]
        power_w: {type: number, description: 'Of one machine, at the wall, while busy.'}
        power_limit_w:
          type: [number, 'null']
          description: On each GPU.
        energy_kwh: {type: number, description: 'Of the whole fleet over the horizon, cooling included.'}
        price: {type: number, description: 'Of one machine, with its surcharge. Of a lease: one term''s payments
            and the buyout.'}
        utilization:
          type: [number, 'null']
          description: Of the owned machines; null if there are none.
      required: [carbon_kg, condition, date, energy_kwh, gpu, gpu_count, gpu_hours, gpu_name, machine, own_price,
        power_limit_w, power_w, price, price_count, relative_speed, source, speed_basis, utilization, vram_gb]
    FleetRental:
      type: object
      properties:
        gpu:
          type: [string, 'null']
          description: Null for hardware that the request does not name.
        gpu_name:
          type: [string, 'null']
        vram_gb:
          type: [number, 'null']
          description: On each GPU.
        relative_speed: {type: number, description: 'GPU for GPU, against those of the log.'}
        speed_basis:
          type: string
          enum: [measured, estimated, given]
        gpu_count: {type: integer, description: In one machine or rented setup.}
        carbon_kg:
          type: [number, 'null']
          description: CO2e from electricity over the horizon; null where the grid is unknown.
        gpu_hours: {type: number, description: 'Worked over the horizon, by the whole fleet.'}
        own_price: {type: boolean, description: Whether the price is the user's own.}
        source:
          type: [string, 'null']
          description: Of the price.
        date:
          type: [string, 'null']
          format: date
          description: Of the price.
        price_count:
          type: [integer, 'null']
          description: The observations behind the price, at least; null for one in the request.
        provider:
          type: [string, 'null']
        instance:
          type: [string, 'null']
        region:
          type: [string, 'null']
        plan:
          type: string
          enum: [on_demand, spot, committed]
        provider_name:
          type: [string, 'null']
        marketplace: {type: boolean}
        hourly_price: {type: number, description: 'Of one rented setup, without the upfront price.'}
        upfront_price: {type: number, description: 'Of one rented setup, due as each term starts.'}
        commitment_months: {type: integer}
        gpu_hour_price: {type: number, description: 'Of one rented GPU, with the upfront price spread over its term.'}
        from_bill: {type: boolean, description: Whether the price is the one that the bill paid.}
      required: [carbon_kg, commitment_months, date, from_bill, gpu, gpu_count, gpu_hour_price, gpu_hours, gpu_name,
        hourly_price, instance, marketplace, own_price, plan, price_count, provider, provider_name, region, relative_speed,
        source, speed_basis, upfront_price, vram_gb]
    FleetOffer:
      type: object
      properties:
        gpu:
          type: [string, 'null']
          description: Null for hardware that the request does not name.
        gpu_name:
          type: [string, 'null']
        vram_gb:
          type: [number, 'null']
          description: On each GPU.
        relative_speed: {type: number, description: 'GPU for GPU, against those of the log.'}
        speed_basis:
          type: string
          enum: [measured, estimated, given]
        gpu_count: {type: integer, description: In one machine or rented setup.}
        carbon_kg:
          type: [number, 'null']
          description: CO2e from electricity over the horizon; null where the grid is unknown.
        gpu_hours: {type: number, description: 'Worked over the horizon, by the whole fleet.'}
        own_price: {type: boolean, description: Whether the price is the user's own.}
        source:
          type: [string, 'null']
          description: Of the price.
        date:
          type: [string, 'null']
          format: date
          description: Of the price.
        price_count:
          type: [integer, 'null']
          description: The observations behind the price, at least; null for one in the request.
        provider:
          type: [string, 'null']
        instance:
          type: [string, 'null']
        region:
          type: [string, 'null']
        plan:
          type: string
          enum: [on_demand, spot, committed]
        provider_name:
          type: [string, 'null']
        marketplace: {type: boolean}
        hourly_price: {type: number, description: 'Of one rented setup, without the upfront price.'}
        upfront_price: {type: number, description: 'Of one rented setup, due as each term starts.'}
        commitment_months: {type: integer}
        gpu_hour_price: {type: number, description: 'Of one rented GPU, with the upfront price spread over its term.'}
      required: [carbon_kg, commitment_months, date, gpu, gpu_count, gpu_hour_price, gpu_hours, gpu_name, hourly_price,
        instance, marketplace, own_price, plan, price_count, provider, provider_name, region, relative_speed, source,
        speed_basis, upfront_price, vram_gb]
    DemandScenario:
      type: object
      properties:
        demand_factor: {type: number, description: On every hour of the log.}
        own_gpus: {type: integer, description: The best count at that demand.}
        reserved_gpus: {type: integer}
        total: {type: number, description: With those counts.}
        rent_all_total: {type: number}
        planned_total: {type: number, description: 'At that demand, with the counts that the answer advises.'}
      required: [demand_factor, own_gpus, planned_total, rent_all_total, reserved_gpus, total]
    SkippedRows:
      type: object
      properties:
        reason: {type: string}
        rows: {type: integer}
        first_row: {type: integer}
      required: [first_row, reason, rows]
    UsageGap:
      type: object
      properties:
        start:
          type: [string, 'null']
        hours: {type: number}
      required: [hours, start]
    LoggedGpu:
      type: object
      properties:
        name:
          type: [string, 'null']
          description: As the log has it; null for rows that name none.
        gpu_hours: {type: number}
        relative_speed: {type: number, description: The reference GPUs that one of these counts as.}
        gpu_hour_price:
          type: [number, 'null']
          description: What a bill paid, after commitments.
      required: [gpu_hour_price, gpu_hours, name, relative_speed]
    UsageReport:
      type: object
      properties:
        kind:
          type: string
          enum: [hours, series, jobs, sacct, nvidia_smi, bill]
        hours: {type: number, description: 'Covered by the log, gaps left out.'}
        gpu_hours: {type: number}
        mean_gpus: {type: number}
        peak_gpus: {type: number, description: The most at any moment.}
        peak_hour_gpus: {type: number, description: The highest hourly mean.}
        start:
          type: [string, 'null']
          description: 'ISO 8601: in UTC if the log gives zones, else on its own clock.'
        end:
          type: [string, 'null']
        rows_read: {type: integer, description: The skipped ones included.}
        skipped:
          type: array
          items: {$ref: '#/components/schemas/SkippedRows'}
        gap_hours: {type: number}
        gaps:
          type: array
          description: The 20 longest.
          items: {$ref: '#/components/schemas/UsageGap'}
        gpus:
          type: array
          description: The GPUs that the log names, the most used first.
          items: {$ref: '#/components/schemas/LoggedGpu'}
        reference_gpu_hours: {type: number, description: The same work in hours of the reference GPU.}
        billed:
          type: [number, 'null']
          description: A bill's GPU spend over `hours`, in the answer's currency.
        provider:
          type: [string, 'null']
          description: A bill's cloud.
      required: [billed, end, gap_hours, gaps, gpu_hours, gpus, hours, kind, mean_gpus, peak_gpus, peak_hour_gpus,
        provider, reference_gpu_hours, rows_read, skipped, start]
    DemandSeries:
      type: object
      properties:
        step_hours: {type: integer}
        mean_gpus:
          type: array
          description: For each step from the log's first hour; null in a gap.
          items:
            type: [number, 'null']
        peak_gpus:
          type: array
          description: The highest hourly mean in each step.
          items:
            type: [number, 'null']
      required: [mean_gpus, peak_gpus, step_hours]
    CurvePoint:
      type: object
      properties:
        own_gpus: {type: integer}
        reserved_gpus: {type: integer, description: The best count beside those.}
        total: {type: number}
      required: [own_gpus, reserved_gpus, total]
    FleetAnswer:
      type: object
      properties:
        summary: {type: string}
        currency: {type: string}
        assumptions:
          type: array
          description: Every value that shaped the answer and that the request did not give.
          items: {$ref: '#/components/schemas/Assumption'}
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Caution'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
        own_gpus: {type: integer, description: How many to own.}
        own_machines: {type: integer}
        reserved_gpus: {type: integer, description: How many to reserve.}
        reserved_setups: {type: integer}
        total: {type: number, description: 'The sum of `costs`: owning and reserving those, and renting the rest.'}
        rent_all_total: {type: number, description: 'Owning nothing, with the reservations that are then best.'}
        on_demand_total: {type: number, description: 'Owning nothing, with no reservation beside `rent`.'}
        paid_per_month:
          type: [number, 'null']
          description: A bill's GPU spend in a month; null for other logs.
        total_per_month: {type: number, description: 'The level rent before tax, for the same month, that `total`
            is worth.'}
        own_peak_gpus: {type: integer, description: What it takes to meet `usage.peak_gpus`.}
        own_peak_total: {type: number}
        savings: {type: number, description: Against renting everything.}
        horizon_months: {type: integer}
        owned_level: {type: number, description: 'The demand that the owned GPUs can meet, in the log''s GPUs.'}
        reserved_level: {type: number, description: 'The demand that the reserved GPUs can meet, on top of `owned_level`.'}
        rented_share: {type: number, description: 'Of the work, reserved or not, once the machines have arrived.'}
        reserved_share: {type: number, description: The part of the work that reserved GPUs then do.}
        costs: {$ref: '#/components/schemas/FleetCosts'}
        buy: {$ref: '#/components/schemas/FleetMachine'}
        rent: {$ref: '#/components/schemas/FleetRental'}
        reserved:
          description: The reservation weighed, even if none is taken; null if there was none.
          anyOf:
          - {$ref: '#/components/schemas/FleetOffer'}
          - {type: 'null'}
        scenarios:
          type: array
          description: Demand a quarter lower and a quarter higher.
          items: {$ref: '#/components/schemas/DemandScenario'}
        usage: {description: What was read., $ref: '#/components/schemas/UsageReport'}
        demand: {description: 'The log in at most 750 steps, for a chart.', $ref: '#/components/schemas/DemandSeries'}
        curve:
          type: array
          description: Every count of machines, from none to the peak.
          items: {$ref: '#/components/schemas/CurvePoint'}
      required: [assumptions, buy, catalog, costs, currency, curve, demand, horizon_months, on_demand_total, own_gpus,
        own_machines, own_peak_gpus, own_peak_total, owned_level, paid_per_month, rent, rent_all_total, rented_share,
        reserved, reserved_gpus, reserved_level, reserved_setups, reserved_share, savings, scenarios, summary, total,
        total_per_month, usage, warnings]
    QuoteRequest:
      type: object
      properties:
        name:
          type: string
          maxLength: 200
          examples: [Dell]
          description: What the answer calls this quote.
        buy: {$ref: '#/components/schemas/BuyFields'}
        rent:
          type: object
          properties:
            gpu:
              type: string
              maxLength: 200
              examples: [H100]
              description: The GPU to rent. A family, such as H100, means any of its members.
            gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs to rent. Default:
                as many as the workload takes. Unit: GPUs.'}
            providers:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [aws]
              minItems: 1
              maxItems: 200
              description: Only these providers. /v1/providers lists them.
            regions:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [EU]
              minItems: 1
              maxItems: 200
              description: Only these regions, or those in these countries or US states, or in the EU.
            instances:
              type: array
              items:
                type: string
                maxLength: 200
                examples: [p5.48xlarge]
              minItems: 1
              maxItems: 200
              description: Only these instance types.
            plans:
              type: array
              items:
                type: string
                enum: [on_demand, spot, committed]
              minItems: 1
              maxItems: 200
              description: The plans to consider. Default on_demand.
            marketplaces: {type: boolean, description: 'Whether private hosts (Vast, RunPod Community) count. Default
                false.'}
            hourly_price: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for the whole rented setup, instead of the catalog. Unit: money/h.'}
            upfront_price: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Your
                quote''s payment at the start of each term. Needs commitment_months. Unit: money.'}
            commitment_months: {type: integer, x-unit: months, minimum: 0, maximum: 240, description: 'The term
                of your quote, or of the offers to search. Unit: months.'}
            storage_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000000.0, description: 'Storage, billed
                whether the instance runs or not. Default 0. Unit: GB.'}
            storage_price: {type: number, x-unit: money/GB/month, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB-month. Default: the provider''s. Unit: money/GB/month.'}
            egress_gb_per_month: {type: number, x-unit: GB/month, minimum: 0, maximum: 1000000000.0, description: 'Data
                sent out of the cloud. Default 0. Unit: GB/month.'}
            egress_price: {type: number, x-unit: money/GB, minimum: 0, maximum: 1000000000000.0, description: 'Per
                GB. Default: the provider''s. Unit: money/GB.'}
            overhead_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'Hours billed on
                top of the work. Default 0; on spot, a loss for restarts. A fraction: 0.15 is 15%.'}
            price_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
                yearly change of rents. Default 0. A fraction a year.}
            surcharge: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'A share added to every
                rental cost, such as VAT or a university''s overhead. Default 0. A fraction: 0.15 is 15%.'}
            relative_speed: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0, description: Your own
                measurement of the rented setup's throughput over the reference's.}
            carbon_g_per_kwh: {type: number, x-unit: '', minimum: 0, maximum: 10000.0, description: 'Grams of CO2e
                per kWh in the cloud. Default: its region''s grid.'}
            gpu_hour_price: {type: number, x-unit: money/GPU/h, minimum: 0, maximum: 1000000000000.0, description: 'Your
                own quote for each GPU, instead of hourly_price. Unit: money/GPU/h.'}
            credits: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0, description: 'Cloud credits.
                They pay rental costs as they fall due, overflow too. Unit: money.'}
            credits_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The month at
                whose end the credits expire. Default 12. Unit: months.'}
            tokens_per_s: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0, description: 'For
                train_tokens: your own measurement of the whole rented setup. Unit: tokens/s.'}
            capacity_requests_per_s: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0, description: 'Your
                own measurement of one replica of the rented setup, at min_tokens_per_s. Unit: requests/s.'}
            gpus_per_replica: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'Lets one
                setup hold several replicas. Default: all its GPUs if given, else searched. Unit: GPUs.'}
          additionalProperties: false
        api: {$ref: '#/components/schemas/ApiFields'}
        currency:
          type: string
          maxLength: 200
          examples: [EUR]
          description: 'Of this quote''s money. Default: the answer''s.'
        exchange_rate: {type: number, x-unit: '', minimum: 1.0e-06, maximum: 10000000.0, description: 'Units of
            the currency per US dollar. Default: the ECB''s.'}
      additionalProperties: false
      required: [name]
    QuotesRequest:
      type: object
      properties:
        workload: {$ref: '#/components/schemas/WorkloadFields'}
        site: {$ref: '#/components/schemas/SiteFields'}
        finance: {$ref: '#/components/schemas/FinanceFields'}
        currency:
          type: string
          maxLength: 200
          examples: [EUR]
          description: The ISO 4217 code of all money in the request and the answer. Default USD.
        exchange_rate: {type: number, x-unit: '', minimum: 1.0e-06, maximum: 10000000.0, description: 'Units of
            the currency per US dollar. Default: the ECB''s.'}
        catalog: {type: string, maxLength: 200, description: 'The id of a price snapshot to answer from. Default:
            the newest.'}
        quotes:
          type: array
          items: {$ref: '#/components/schemas/QuoteRequest'}
          minItems: 1
          maxItems: 200
          description: Each has a name, and one of buy, rent and api.
      additionalProperties: false
      required: [quotes]
    QuotesUploadRequest:
      type: object
      properties:
        file: {type: string, format: binary, description: CSV or xlsx with a name column and one quote a row. Not
            kept.}
        workload.utilization: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1, description: 'The share
            of all hours in which the GPUs are busy. A fraction: 0.15 is 15%.'}
        workload.hours_per_day: {type: number, x-unit: h/day, exclusiveMinimum: 0, maximum: 24, description: 'Busy
            hours a day, on every day of the week. Unit: h/day.'}
        workload.hours_per_week: {type: number, x-unit: h/week, exclusiveMinimum: 0, maximum: 168.0, description: 'Busy
            hours a week. Unit: h/week.'}
        workload.hours_per_month: {type: number, x-unit: h/month, exclusiveMinimum: 0, maximum: 730.0, description: 'Busy
            hours a month. Unit: h/month.'}
        workload.hours_total: {type: number, x-unit: h, exclusiveMinimum: 0, maximum: 175200.0, description: 'Busy
            hours in all, spread over the horizon. Unit: h.'}
        workload.gpu_count: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'GPUs busy at
            once. Default: the count to buy or rent, else what the model takes. Unit: GPUs.'}
        workload.reference_gpu: {type: string, maxLength: 200, description: 'The GPU that the hours were counted
            on. Default: the GPU to buy or rent, else one by the memory needed.'}
        workload.pattern:
          type: string
          enum: [batch, interactive]
          description: 'batch (default): the work is fixed, so a faster GPU needs fewer hours. interactive (default
            for llm_generation): the hours are fixed.'
        workload.task:
          type: string
          enum: [training, inference, llm_generation, image_generation]
          description: What the GPUs do. Default training. llm_generation is one stream of tokens.
        workload.precision:
          type: integer
          x-unit: bits
          minimum: 4
          maximum: 32
          enum: [32, 16, 8, 4]
          description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else 16.
            Unit: bits.'
        workload.min_vram_gb: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0, description: 'Memory needed
            on each GPU, as marketed. Unit: GB.'}
        workload.model: {type: string, maxLength: 200, description: A model from which the memory is worked out.
            /v1/models lists them.}
        workload.parameters_b: {type: number, x-unit: B, exclusiveMinimum: 0, maximum: 100000.0, description: 'A
            model''s size in billions of parameters. Unit: B.'}
        workload.method:
          type: string
          enum: [full, lora, qlora]
          description: 'How the model is trained. Default: qlora at 4 bits, else full.'
        workload.context_tokens: {type: integer, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Tokens
            in one sequence, prompt and reply together. Default: 2,048 in training, else 4,096. Unit: tokens.'}
        workload.batch_size: {type: integer, x-unit: '', minimum: 1, maximum: 1000000, description: Sequences or
            images at once. Default 1.}
        workload.max_slowdown: {type: number, x-unit: x, minimum: 0.001, maximum: 1000000.0, description: The search
            leaves out setups more than this many times slower than the reference. Default 2.}
        workload.min_tokens_per_s: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0, description: 'The
            slowest stream that will do: for traffic at the peak (default 30), or for llm_generation with a model.
            It replaces max_slowdown. Unit: tokens/s.'}
        workload.needs_cuda: {type: boolean, description: 'Whether AMD and Apple are left out. Default true, but
            false for llm_generation or if you name one.'}
        workload.gpus_per_job: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000, description: 'How many
            one job needs in one machine. Default: all for training, else what the model takes. Unit: GPUs.'}
        workload.kv_precision:
          type: integer
          x-unit: bits
          minimum: 8
          maximum: 16
          enum: [16, 8]
          description: 'Bits in each number of the model''s cache. Default 16. Unit: bits.'
        workload.checkpointing: {type: boolean, description: 'Whether training recomputes activations, which saves
            memory and costs time. Default: only where memory needs it.'}
        workload.memory_saver:
          type: string
          enum: [none, chunked_loss, pure_16bit, 8bit_optimizer, fused_step, offload_optimizer, offload_all]
          description: How training saves memory beyond checkpointing. Default chunked_loss.
        workload.train_tokens: {type: number, x-unit: tokens, minimum: 1, maximum: 1.0e+16, description: 'The amount
            of work: the tokens of one training run, all epochs together. Needs a model, or tokens_per_s on both
            sides. Unit: tokens.'}
        workload.runs: {type: integer, x-unit: runs, minimum: 1, maximum: 1000000, description: 'Training runs within
            the horizon. Default 1. Unit: runs.'}
        workload.deadline_days: {type: number, x-unit: days, minimum: 0.001, maximum: 10000, description: 'The longest
            that one run may take. It replaces max_slowdown. Default 30. Unit: days.'}
        workload.restart_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The time that
            restarts and evaluation add to a run at a modelled speed. Default: by its GPUs. A fraction: 0.15 is
            15%.'}
        site.location: {type: string, maxLength: 200, description: A country or US state. Gives the electricity
            price and carbon intensity.}
        site.sector:
          type: string
          enum: [residential, commercial, industrial]
          description: 'The tariff. Default: residential for a desktop, else commercial.'
        site.electricity_price: {type: number, x-unit: money/kWh, minimum: 0, maximum: 1000000000000.0, description: 'Per
            kWh. Default: the location''s, else the US average. Unit: money/kWh.'}
        site.electricity_change_per_year: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1, description: The
            yearly change of the electricity price. Default 0. A fraction a year.}
        site.pue: {type: number, x-unit: x, minimum: 1, maximum: 10, description: 'Cooling overhead, as a factor
            on the energy. Default: by kind of machine.'}
        site.colocation_per_kw_month: {type: number, x-unit: money/kW/month, minimum: 0, maximum: 1000000000000.0,
          description: 'Rack rent on power_w. Default: an estimate for servers, else 0. Unit: money/kW/month.'}
        site.circuit_w: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0, description: 'The
            continuous power that the circuit or supply allows. Unit: W.'}
        site.carbon_g_per_kwh: {type: number, x-unit: '', minimum: 0, maximum: 10000.0, description: 'Grams of CO2e
            per kWh at the site. Default: its grid.'}
        finance.horizon_months: {type: integer, x-unit: months, minimum: 1, maximum: 240, description: 'The time
            over which costs are compared. Default 36. Unit: months.'}
        finance.discount_rate: {type: number, x-unit: share/year, minimum: 0, maximum: 1, description: The cost
            of capital. Default 0. A fraction a year.}
        finance.tax_rate: {type: number, x-unit: share, minimum: 0, exclusiveMaximum: 1, description: 'The tax on
            profit that costs and write-offs save. Default 0. A fraction: 0.15 is 15%.'}
        finance.depreciation:
          type: string
          enum: [straight_line, macrs_5, immediate]
          description: How the purchase is written off. Default straight_line.
        finance.depreciation_years: {type: integer, x-unit: years, minimum: 1, maximum: 50, description: 'The years
            of a straight line. Default 5. Unit: years.'}
        currency: {type: string, maxLength: 200, description: The ISO 4217 code of all money in the request and
            the answer. Default USD.}
        exchange_rate: {type: number, x-unit: '', minimum: 1.0e-06, maximum: 10000000.0, description: 'Units of
            the currency per US dollar. Default: the ECB''s.'}
        catalog: {type: string, maxLength: 200, description: 'The id of a price snapshot to answer from. Default:
            the newest.'}
        workload.requests_per_s: {type: number, x-unit: requests/s, exclusiveMinimum: 0, maximum: 10000000.0, description: 'Mean
            requests a second in service hours. Unit: requests/s.'}
        workload.requests_per_day: {type: number, x-unit: requests/day, exclusiveMinimum: 0, maximum: 100000000000.0,
          description: 'Requests in a whole day. Unit: requests/day.'}
        workload.service_hours_per_day: {type: number, x-unit: h/day, minimum: 0.01, maximum: 24, description: 'Outside
            them rented GPUs are stopped and owned ones idle. Default 24. Unit: h/day.'}
        workload.use:
          type: string
          enum: [chat, rag, coding_agent, extraction]
          description: Gives the usual tokens and cached share of a request. Default chat.
        workload.input_tokens: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Mean
            tokens in one request''s prompt. Unit: tokens.'}
        workload.output_tokens: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000, description: 'Mean
            tokens in one reply, its reasoning included. Unit: tokens.'}
        workload.cached_share: {type: number, x-unit: share, minimum: 0, maximum: 1, description: 'The share of
            input that repeats a cached prefix. Default 0 with your own input_tokens. A fraction: 0.15 is 15%.'}
        workload.peak_factor: {type: number, x-unit: x, minimum: 1, maximum: 1000, description: Peak over mean traffic.
            Default 2.}
        workload.spare_replicas: {type: integer, x-unit: '', minimum: 0, maximum: 1000, description: Replicas kept
            beyond the peak's. Default 0.}
        sheet: {type: string, maxLength: 200, description: 'The sheet to read. Default: the one whose header names
            the most fields.'}
        keep:
          type: array
          items: {type: string, maxLength: 200}
          minItems: 1
          maxItems: 200
          description: Headers of your own columns that are, or are like, a field's name.
      required: [file]
    QuoteCosts:
      type: object
      properties:
        purchase: {type: number, description: 'With its surcharge. Under a lease, the buyout.'}
        electricity: {type: number}
        upkeep: {type: number}
        colocation: {type: number}
        overflow: {type: number, description: Work rented because the machine is full or has not arrived.}
        resale: {type: number, description: Negative; less the selling cost.}
        financing: {type: number, description: 'A loan''s repayments, less the sum borrowed.'}
        lease: {type: number, description: With its surcharge.}
        compute: {type: number}
        upfront: {type: number}
        storage: {type: number}
        egress: {type: number}
        input: {type: number, description: The input that is not cached.}
        cached_input: {type: number}
        output: {type: number}
        credits: {type: number, description: 'Negative: the rent that they pay.'}
        tax: {type: number, description: The whole effect of tax; the other lines are before tax.}
    PriceToWin:
      type: object
      properties:
        field: {type: string}
        value: {type: number, description: In the currency that it was quoted in.}
      required: [field, value]
    RankedQuote:
      type: object
      properties:
        name: {type: string}
        side:
          type: string
          enum: [buy, rent, api]
        terms: {type: string, description: 'In words: outright, a lease of 3 years, on demand.'}
        total: {type: number, description: The sum of `costs`.}
        extra: {type: number, description: Over the best.}
        costs: {description: The lines of its side., $ref: '#/components/schemas/QuoteCosts'}
        per_gpu_hour:
          type: [number, 'null']
          description: As in a buy-or-rent answer.
        per_million_tokens:
          type: [number, 'null']
          description: For traffic.
        cash_at_start: {type: number, description: 'Paid on the first day, after tax.'}
        cash_by_year:
          type: array
          description: 'Paid after that, in months 1 to 12 and so on: undiscounted, after tax.'
          items:
            type: [number, 'null']
        against_market:
          type: [number, 'null']
          description: 'Its price over the catalog''s for the same thing: 1.1 is a tenth more.'
        price_to_win:
          description: At which it ties the best; null where no price would do.
          anyOf:
          - {$ref: '#/components/schemas/PriceToWin'}
          - {type: 'null'}
        quoted_in: {type: string, description: The currency of its own fields.}
        gpu:
          type: [string, 'null']
        gpu_name:
          type: [string, 'null']
        gpu_count:
          type: [integer, 'null']
        relative_speed:
          type: [number, 'null']
          description: Throughput over the reference setup's.
        speed_basis:
          type: [string, 'null']
          enum: [measured, estimated, given, null]
        left_out:
          type: array
          description: The fields of costs that another quote states, and this one does not.
          items: {type: string}
        assumptions:
          type: array
          description: What was assumed for this quote.
          items: {$ref: '#/components/schemas/Assumption'}
      required: [against_market, assumptions, cash_at_start, cash_by_year, costs, extra, gpu, gpu_count, gpu_name,
        left_out, name, per_gpu_hour, per_million_tokens, price_to_win, quoted_in, relative_speed, side, speed_basis,
        terms, total]
    Winner:
      type: object
      properties:
        from_utilization: {type: number}
        to_utilization: {type: number}
        name: {type: string}
      required: [from_utilization, name, to_utilization]
    Market:
      type: object
      properties:
        buy:
          anyOf:
          - {$ref: '#/components/schemas/BuySide'}
          - {type: 'null'}
        rent:
          anyOf:
          - {$ref: '#/components/schemas/RentSide'}
          - {type: 'null'}
        api:
          description: For traffic.
          anyOf:
          - {$ref: '#/components/schemas/ApiSide'}
          - {type: 'null'}
      required: [api, buy, rent]
    QuotesAnswer:
      type: object
      properties:
        summary: {type: string}
        currency: {type: string}
        assumptions:
          type: array
          description: Every value that shaped the answer and that the request did not give.
          items: {$ref: '#/components/schemas/Assumption'}
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Caution'}
        catalog: {$ref: '#/components/schemas/CatalogRef'}
        horizon_months: {type: integer}
        utilization: {type: number, description: 'The workload''s, however its amount was given.'}
        best: {type: string, description: The cheapest quote's name.}
        items:
          type: array
          description: Cheapest first.
          items: {$ref: '#/components/schemas/RankedQuote'}
        winners:
          type: [array, 'null']
          description: Which quote wins at each utilization; null unless the work is in hours.
          items: {$ref: '#/components/schemas/Winner'}
        overflow_to:
          type: [string, 'null']
          description: The quote that takes what a machine cannot; null for the catalog.
        market: {description: The catalog's best for the same work., $ref: '#/components/schemas/Market'}
      required: [assumptions, best, catalog, currency, horizon_months, items, market, overflow_to, summary, utilization,
        warnings, winners]
    Health:
      type: object
      properties:
        status:
          type: string
          enum: [ok]
        catalog: {$ref: '#/components/schemas/CatalogRef'}
      required: [catalog, status]
  responses:
    Refused400:
      description: The body is unreadable.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Refused401:
      description: The server has an API token, and it is missing or wrong.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Refused404:
      description: Nothing has this name.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Refused408:
      description: The body stopped arriving.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Refused413:
      description: The body is over a limit.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Refused422:
      description: The request is invalid or cannot be answered. `errors` names every field at fault.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Refused503:
      description: The server has no room for the upload now. Send it again.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Refused414:
      description: The URL is over 16 kB. Shorten it, or POST the fields as JSON.
      content:
        text/plain:
          schema: {type: string}
    Refused431:
      description: A header is over 16 kB, or there are too many. Send less in headers.
      content:
        text/plain:
          schema: {type: string}
    NotModified: {description: The answer still has this ETag.}
    compare_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/CompareAnswer'}
        text/plain:
          schema: {type: string}
    compare_csv:
      description: '`table=answer`: verdict, savings, buy.total, rent.total, break_even.days, break_even.busy_hours,
        break_even.utilization, break_even.hourly_price, currency, horizon_months, internal_rate_of_return, buy.gpu,
        buy.gpu_count, buy.condition, buy.relative_speed, buy.power_w, buy.per_gpu_hour, buy.carbon_kg, buy.costs.purchase,
        buy.costs.electricity, buy.costs.upkeep, buy.costs.colocation, buy.costs.overflow, buy.costs.resale, buy.costs.tax,
        rent.provider, rent.instance, rent.region, rent.plan, rent.gpu, rent.gpu_count, rent.relative_speed, rent.hourly_price,
        rent.per_gpu_hour, rent.carbon_kg, rent.costs.compute, rent.costs.upfront, rent.costs.storage, rent.costs.egress,
        rent.costs.tax, typical_rent.hourly_price, typical_rent.total, typical_rent.verdict, summary, warnings,
        catalog.id, buy.price_count, rent.price_count, buy.machine, buy.machine_count, buy.tokens_per_s, buy.run_days,
        rent.tokens_per_s, rent.run_days, api.total, api.provider, api.model, api.input_price, api.cached_input_price,
        api.output_price, api.per_million_tokens, api.costs.input, api.costs.cached_input, api.costs.output, api.costs.tax,
        break_even.requests_per_day, buy.replicas, buy.gpus_per_replica, buy.capacity_requests_per_s, buy.per_million_tokens,
        rent.replicas, rent.gpus_per_replica, rent.capacity_requests_per_s, rent.per_million_tokens, buy.costs.financing,
        buy.costs.lease, buy.costs.credits, rent.costs.credits.


        `table=assumptions`: field, value, origin, source, date, currency.


        `table=buy_alternatives`: gpu, gpu_count, relative_speed, total, per_gpu_hour, currency, source, date, condition,
        costs.purchase, power_w, replicas, gpus_per_replica, capacity_requests_per_s, per_million_tokens.


        `table=rent_alternatives`: gpu, gpu_count, relative_speed, total, per_gpu_hour, currency, source, date,
        provider, instance, region, plan, hourly_price, replicas, gpus_per_replica, capacity_requests_per_s, per_million_tokens.


        `table=timeline`: month, buy, rent, currency, api.


        `table=sensitivity`: field, value, low, high, savings_low, savings_high, swing, flips_at, currency, lead_low,
        lead_high, verdict_low, verdict_high.


        `table=buy_tradeoffs`: gpu, gpu_count, relative_speed, total, per_gpu_hour, currency, source, date, condition,
        machine, machine_count, costs.purchase, run_days.


        `table=rent_tradeoffs`: gpu, gpu_count, relative_speed, total, per_gpu_hour, currency, source, date, provider,
        instance, plan, hourly_price, run_days.


        `table=api_alternatives`: provider, model, input_price, cached_input_price, output_price, total, per_million_tokens,
        currency, source, date.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    compare_xlsx:
      description: A workbook of live formulas.
      content:
        application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        text/plain:
          schema: {type: string}
    rankings_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/RankingsAnswer'}
        text/plain:
          schema: {type: string}
    rankings_csv:
      description: '`table=items`: rank, gpu, gpu_name, gpu_count, vram_gb, relative_speed, speed_basis, price,
        score, share_of_best, tokens_per_s, release_date, buy.condition, buy.gpu_price, buy.system_price, buy.power_limit_w,
        buy.gpu_draw_w, buy.power_w, buy.energy_kwh, buy.owning_total, buy.total, buy.per_gpu_hour, buy.source,
        buy.date, rent.provider, rent.instance, rent.plan, rent.hourly_price, rent.total, rent.source, rent.date,
        checklist.power_supply_w, checklist.slot_width, checklist.cooling, checklist.compute_capability, checklist.precisions,
        checklist.nvlink, metric, currency, warnings, catalog.id, buy.overflow_total, buy.rented_share, buy.price_count.


        `table=left_out`: gpu, gpu_name, field, reason.


        `table=assumptions`: field, value, origin, source, date, currency.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    memory_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/MemoryAnswer'}
        text/plain:
          schema: {type: string}
    memory_csv:
      description: '`table=setups`: gpu, gpu_name, gpu_count, vram_gb, per_gpu_gb, close_fit, tokens_per_s, price,
        condition, hourly_price, provider, currency, model, task, precision, required_gb, parts.weights, parts.gradients,
        parts.optimizer, parts.activations, parts.kv_cache, parts.overhead, catalog.id.


        `table=answer`: model, task, precision, required_gb, parts.weights, parts.gradients, parts.optimizer, parts.activations,
        parts.kv_cache, parts.overhead, summary, warnings, catalog.id.


        `table=left_out`: gpu, gpu_name, field, reason.


        `table=assumptions`: field, value, origin, source, date, currency.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    throughput_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ThroughputAnswer'}
        text/plain:
          schema: {type: string}
    throughput_csv:
      description: '`table=answer`: model, task, precision, gpu, gpu_count, batch_size, output_tokens_per_s, tokens_per_s_per_user,
        requests_per_s, tokens_per_s, checkpointing, low, high, basis, summary, warnings, catalog.id.


        `table=curve`: batch_size, output_tokens_per_s, tokens_per_s_per_user, requests_per_s.


        `table=assumptions`: field, value, origin, source, date.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    power-limit_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/PowerLimitAnswer'}
        text/plain:
          schema: {type: string}
    power-limit_csv:
      description: '`table=points`: limit_w, relative_speed, gpu_draw_w, power_w, fits_circuit, reference_speed,
        tokens_per_s, energy_per_work, energy_kwh_per_year, carbon_kg_per_year, electricity_per_year, electricity_savings_per_year,
        extra_hours_per_year, overflow_per_year, heat_btu_per_hour, total, savings, cost_per_work, currency, gpu,
        curve.basis, catalog.id, gpu_count.


        `table=layouts`: throughput_rank, cost_rank, gpu_count, machine, system_price, limit_w, relative_speed,
        gpu_draw_w, power_w, fits_circuit, reference_speed, tokens_per_s, energy_per_work, energy_kwh_per_year,
        carbon_kg_per_year, electricity_per_year, electricity_savings_per_year, extra_hours_per_year, overflow_per_year,
        heat_btu_per_hour, total, savings, cost_per_work, currency, gpu, curve.basis, catalog.id.


        `table=assumptions`: field, value, origin, source, date, currency.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    upgrade_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/UpgradeAnswer'}
        text/plain:
          schema: {type: string}
    upgrade_csv:
      description: '`table=answer`: verdict, savings, payback_days, keep.total, keep_and_rent.total, replace.total,
        sell_and_rent_total, hours_saved, cost_per_hour_saved, currency, horizon_months, replace.gpu, replace.gpu_count,
        replace.condition, replace.speedup, replace.reuses_host, replace.costs.purchase, replace.costs.sale, summary,
        warnings, catalog.id.


        `table=alternatives`: gpu, gpu_count, condition, speedup, reuses_host, costs.purchase, total, currency,
        source, date.


        `table=assumptions`: field, value, origin, source, date, currency.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    gpus_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/GpuList'}
        text/plain:
          schema: {type: string}
    gpus_csv:
      description: '`table=items`: id, name, vram_gb, vendor, segment, architecture, compute_capability, memory_type,
        bandwidth_gb_s, board_power_w, fp32_tflops, tensor_cores, tensor16_tflops, fp8_tflops, int8_tops, precisions,
        nvlink, form_factor, cooling, slot_width, release_date, launch_price, launch_price_source, new_price, used_price,
        currency, aliases, source, date, note, wall_power_w, wall_idle_w, tasks, speed_of.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    gpu_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Gpu'}
        text/plain:
          schema: {type: string}
    gpu_csv:
      description: '`table=gpu`: id, name, vram_gb, vendor, segment, architecture, compute_capability, memory_type,
        bandwidth_gb_s, board_power_w, fp32_tflops, tensor_cores, tensor16_tflops, fp8_tflops, int8_tops, precisions,
        nvlink, form_factor, cooling, slot_width, release_date, launch_price, launch_price_source, new_price, used_price,
        currency, aliases, source, date, note, wall_power_w, wall_idle_w, tasks, speed_of.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    offers_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/OfferList'}
        text/plain:
          schema: {type: string}
    offers_csv:
      description: '`table=items`: provider, instance, region, plan, gpu, gpu_count, hourly_price, commitment_months,
        marketplace, source, date, currency, price_per_gpu_hour, upfront_price, own_price, doubtful, note.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    providers_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ProviderList'}
        text/plain:
          schema: {type: string}
    providers_csv:
      description: '`table=items`: id, name, aliases, marketplace, storage_price, storage_source, storage_date,
        egress_price, egress_source, egress_date, currency, source, date, note.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    electricity_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/TariffList'}
        text/plain:
          schema: {type: string}
    electricity_csv:
      description: '`table=items`: location, name, sector, price_per_kwh, currency, period, origin, own_price, source,
        date, carbon_g_per_kwh, note.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    models_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ModelList'}
        text/plain:
          schema: {type: string}
    models_csv:
      description: '`table=items`: id, name, parameters_b, active_parameters_b, max_context_tokens, released_bits,
        source, date.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    catalogs_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/SnapshotList'}
        text/plain:
          schema: {type: string}
    catalogs_csv:
      description: '`table=items`: id, date, created, current, bundled.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    history_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/RentPointList'}
        text/plain:
          schema: {type: string}
    history_csv:
      description: '`table=items`: date, series, gpu, plan, commitment_months, marketplace, provider, price_per_gpu_hour,
        lowest, highest, currency, providers, change, source.


        `table=purchases`: date, series, gpu, condition, system_gpus, country, price, currency, observed_price,
        observed_currency, vat_share, sold, count, doubtful, change, source, note.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
    api-prices_json:
      description: The answer.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiPriceList'}
        text/plain:
          schema: {type: string}
    api-prices_csv:
      description: '`table=items`: provider, model, input_price, cached_input_price, output_price, source, date,
        currency, own_price, note.'
      content:
        text/csv:
          schema: {type: string}
        text/plain:
          schema: {type: string}
  parameters:
    workload.utilization:
      name: workload.utilization
      in: query
      description: 'The share of all hours in which the GPUs are busy. A fraction: 0.15 is 15%.'
      schema: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1}
    workload.hours_per_day:
      name: workload.hours_per_day
      in: query
      description: 'Busy hours a day, on every day of the week. Unit: h/day.'
      schema: {type: number, x-unit: h/day, exclusiveMinimum: 0, maximum: 24}
    workload.hours_per_week:
      name: workload.hours_per_week
      in: query
      description: 'Busy hours a week. Unit: h/week.'
      schema: {type: number, x-unit: h/week, exclusiveMinimum: 0, maximum: 168.0}
    workload.hours_per_month:
      name: workload.hours_per_month
      in: query
      description: 'Busy hours a month. Unit: h/month.'
      schema: {type: number, x-unit: h/month, exclusiveMinimum: 0, maximum: 730.0}
    workload.hours_total:
      name: workload.hours_total
      in: query
      description: 'Busy hours in all, spread over the horizon. Unit: h.'
      schema: {type: number, x-unit: h, exclusiveMinimum: 0, maximum: 175200.0}
    workload.gpu_count:
      name: workload.gpu_count
      in: query
      description: 'GPUs busy at once. Default: the count to buy or rent, else what the model takes. Unit: GPUs.'
      schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
    workload.reference_gpu:
      name: workload.reference_gpu
      in: query
      description: 'The GPU that the hours were counted on. Default: the GPU to buy or rent, else one by the memory
        needed.'
      schema: {type: string, maxLength: 200}
    workload.pattern:
      name: workload.pattern
      in: query
      description: 'batch (default): the work is fixed, so a faster GPU needs fewer hours. interactive (default
        for llm_generation): the hours are fixed.'
      schema:
        type: string
        enum: [batch, interactive]
    workload.task:
      name: workload.task
      in: query
      description: What the GPUs do. Default training. llm_generation is one stream of tokens.
      schema:
        type: string
        enum: [training, inference, llm_generation, image_generation]
    workload.precision:
      name: workload.precision
      in: query
      description: 'Bits in each weight, or as text fp8, int4 and the like. Default: the model''s, else 16. Unit:
        bits.'
      schema:
        type: integer
        x-unit: bits
        minimum: 4
        maximum: 32
        enum: [32, 16, 8, 4]
    workload.min_vram_gb:
      name: workload.min_vram_gb
      in: query
      description: 'Memory needed on each GPU, as marketed. Unit: GB.'
      schema: {type: number, x-unit: GB, minimum: 0, maximum: 1000000.0}
    workload.model:
      name: workload.model
      in: query
      description: A model from which the memory is worked out. /v1/models lists them.
      schema: {type: string, maxLength: 200}
    workload.parameters_b:
      name: workload.parameters_b
      in: query
      description: 'A model''s size in billions of parameters. Unit: B.'
      schema: {type: number, x-unit: B, exclusiveMinimum: 0, maximum: 100000.0}
    workload.method:
      name: workload.method
      in: query
      description: 'How the model is trained. Default: qlora at 4 bits, else full.'
      schema:
        type: string
        enum: [full, lora, qlora]
    workload.context_tokens:
      name: workload.context_tokens
      in: query
      description: 'Tokens in one sequence, prompt and reply together. Default: 2,048 in training, else 4,096. Unit:
        tokens.'
      schema: {type: integer, x-unit: tokens, minimum: 1, maximum: 100000000}
    workload.batch_size:
      name: workload.batch_size
      in: query
      description: Sequences or images at once. Default 1.
      schema: {type: integer, x-unit: '', minimum: 1, maximum: 1000000}
    workload.max_slowdown:
      name: workload.max_slowdown
      in: query
      description: The search leaves out setups more than this many times slower than the reference. Default 2.
      schema: {type: number, x-unit: x, minimum: 0.001, maximum: 1000000.0}
    workload.min_tokens_per_s:
      name: workload.min_tokens_per_s
      in: query
      description: 'The slowest stream that will do: for traffic at the peak (default 30), or for llm_generation
        with a model. It replaces max_slowdown. Unit: tokens/s.'
      schema: {type: number, x-unit: tokens/s, exclusiveMinimum: 0, maximum: 1000000.0}
    workload.needs_cuda:
      name: workload.needs_cuda
      in: query
      description: Whether AMD and Apple are left out. Default true, but false for llm_generation or if you name
        one.
      schema: {type: boolean}
    workload.gpus_per_job:
      name: workload.gpus_per_job
      in: query
      description: 'How many one job needs in one machine. Default: all for training, else what the model takes.
        Unit: GPUs.'
      schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
    workload.kv_precision:
      name: workload.kv_precision
      in: query
      description: 'Bits in each number of the model''s cache. Default 16. Unit: bits.'
      schema:
        type: integer
        x-unit: bits
        minimum: 8
        maximum: 16
        enum: [16, 8]
    workload.checkpointing:
      name: workload.checkpointing
      in: query
      description: 'Whether training recomputes activations, which saves memory and costs time. Default: only where
        memory needs it.'
      schema: {type: boolean}
    workload.memory_saver:
      name: workload.memory_saver
      in: query
      description: How training saves memory beyond checkpointing. Default chunked_loss.
      schema:
        type: string
        enum: [none, chunked_loss, pure_16bit, 8bit_optimizer, fused_step, offload_optimizer, offload_all]
    workload.train_tokens:
      name: workload.train_tokens
      in: query
      description: 'The amount of work: the tokens of one training run, all epochs together. Needs a model, or tokens_per_s
        on both sides. Unit: tokens.'
      schema: {type: number, x-unit: tokens, minimum: 1, maximum: 1.0e+16}
    workload.runs:
      name: workload.runs
      in: query
      description: 'Training runs within the horizon. Default 1. Unit: runs.'
      schema: {type: integer, x-unit: runs, minimum: 1, maximum: 1000000}
    workload.deadline_days:
      name: workload.deadline_days
      in: query
      description: 'The longest that one run may take. It replaces max_slowdown. Default 30. Unit: days.'
      schema: {type: number, x-unit: days, minimum: 0.001, maximum: 10000}
    workload.restart_share:
      name: workload.restart_share
      in: query
      description: 'The time that restarts and evaluation add to a run at a modelled speed. Default: by its GPUs.
        A fraction: 0.15 is 15%.'
      schema: {type: number, x-unit: share, minimum: 0, maximum: 1}
    workload.requests_per_s:
      name: workload.requests_per_s
      in: query
      description: 'Mean requests a second in service hours. Unit: requests/s.'
      schema: {type: number, x-unit: requests/s, exclusiveMinimum: 0, maximum: 10000000.0}
    workload.requests_per_day:
      name: workload.requests_per_day
      in: query
      description: 'Requests in a whole day. Unit: requests/day.'
      schema: {type: number, x-unit: requests/day, exclusiveMinimum: 0, maximum: 100000000000.0}
    workload.service_hours_per_day:
      name: workload.service_hours_per_day
      in: query
      description: 'Outside them rented GPUs are stopped and owned ones idle. Default 24. Unit: h/day.'
      schema: {type: number, x-unit: h/day, minimum: 0.01, maximum: 24}
    workload.use:
      name: workload.use
      in: query
      description: Gives the usual tokens and cached share of a request. Default chat.
      schema:
        type: string
        enum: [chat, rag, coding_agent, extraction]
    workload.input_tokens:
      name: workload.input_tokens
      in: query
      description: 'Mean tokens in one request''s prompt. Unit: tokens.'
      schema: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000}
    workload.output_tokens:
      name: workload.output_tokens
      in: query
      description: 'Mean tokens in one reply, its reasoning included. Unit: tokens.'
      schema: {type: number, x-unit: tokens, minimum: 1, maximum: 100000000}
    workload.cached_share:
      name: workload.cached_share
      in: query
      description: 'The share of input that repeats a cached prefix. Default 0 with your own input_tokens. A fraction:
        0.15 is 15%.'
      schema: {type: number, x-unit: share, minimum: 0, maximum: 1}
    workload.peak_factor:
      name: workload.peak_factor
      in: query
      description: Peak over mean traffic. Default 2.
      schema: {type: number, x-unit: x, minimum: 1, maximum: 1000}
    workload.spare_replicas:
      name: workload.spare_replicas
      in: query
      description: Replicas kept beyond the peak's. Default 0.
      schema: {type: integer, x-unit: '', minimum: 0, maximum: 1000}
    buy.gpu:
      name: buy.gpu
      in: query
      description: The GPU to buy. Without it the catalog is searched.
      schema: {type: string, maxLength: 200}
    buy.gpu_count:
      name: buy.gpu_count
      in: query
      description: 'GPUs to buy. Default: as many as the workload takes. Unit: GPUs.'
      schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
    buy.gpu_price:
      name: buy.gpu_price
      in: query
      description: 'The price of each GPU. Needs buy.gpu. Unit: money/GPU.'
      schema: {type: number, x-unit: money/GPU, minimum: 0, maximum: 1000000000000.0}
    buy.host_price:
      name: buy.host_price
      in: query
      description: 'The rest of the machine, or of all machines. 0 if you have a PC for the cards. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    buy.system_price:
      name: buy.system_price
      in: query
      description: 'The whole purchase, instead of gpu_price and host_price. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    buy.condition:
      name: buy.condition
      in: query
      description: Whether used hardware will do. Default any.
      schema:
        type: string
        enum: [new, used, any]
    buy.budget:
      name: buy.budget
      in: query
      description: 'The most that the purchase may cost, with its surcharge. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    buy.power_w:
      name: buy.power_w
      in: query
      description: 'The whole purchase at the wall while busy. Unit: W.'
      schema: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0}
    buy.idle_power_w:
      name: buy.idle_power_w
      in: query
      description: 'The whole purchase at the wall while not busy. 0 if it is switched off. Unit: W.'
      schema: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0}
    buy.power_limit_w:
      name: buy.power_limit_w
      in: query
      description: 'A limit on each GPU. Changes speed, and power unless power_w is given. Unit: W.'
      schema: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0}
    buy.upkeep_per_year:
      name: buy.upkeep_per_year
      in: query
      description: 'Administration, support and repairs. Unit: money/year.'
      schema: {type: number, x-unit: money/year, minimum: 0, maximum: 1000000000000.0}
    buy.resale_value:
      name: buy.resale_value
      in: query
      description: 'What the purchase sells for at the horizon. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    buy.lead_time_months:
      name: buy.lead_time_months
      in: query
      description: 'Months until it arrives; the work is rented meanwhile. Unit: months.'
      schema: {type: integer, x-unit: months, minimum: 0, maximum: 240}
    buy.surcharge:
      name: buy.surcharge
      in: query
      description: 'A share added to the purchase, such as sales tax. Default: a household''s VAT, else 0. A fraction:
        0.15 is 15%.'
      schema: {type: number, x-unit: share, minimum: 0, maximum: 1}
    buy.relative_speed:
      name: buy.relative_speed
      in: query
      description: Your own measurement of the bought setup's throughput over the reference's.
      schema: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0}
    buy.selling_cost:
      name: buy.selling_cost
      in: query
      description: 'The share of the resale lost to fees and shipping. Default 0 with your own resale_value. A fraction:
        0.15 is 15%.'
      schema: {type: number, x-unit: share, minimum: 0, maximum: 1}
    buy.loan_rate:
      name: buy.loan_rate
      in: query
      description: The interest on a loan for the purchase, a twelfth of it each month. A fraction a year.
      schema: {type: number, x-unit: share/year, minimum: 0, maximum: 1}
    buy.loan_months:
      name: buy.loan_months
      in: query
      description: 'The loan''s level monthly payments. Default: the horizon. Unit: months.'
      schema: {type: integer, x-unit: months, minimum: 1, maximum: 240}
    buy.down_payment:
      name: buy.down_payment
      in: query
      description: 'The share of the purchase that is not borrowed. Default 0. A fraction: 0.15 is 15%.'
      schema: {type: number, x-unit: share, minimum: 0, maximum: 1}
    buy.lease_per_month:
      name: buy.lease_per_month
      in: query
      description: 'Paid as each month starts, for the whole machine, instead of a purchase price. Unit: money/month.'
      schema: {type: number, x-unit: money/month, minimum: 0, maximum: 1000000000000.0}
    buy.lease_months:
      name: buy.lease_months
      in: query
      description: 'Paid in full once begun. Default: the horizon. Unit: months.'
      schema: {type: integer, x-unit: months, minimum: 1, maximum: 240}
    buy.buyout_price:
      name: buy.buyout_price
      in: query
      description: 'Paid as the lease ends, to keep the machine. Without it the lease renews, and there is no resale.
        Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    buy.tokens_per_s:
      name: buy.tokens_per_s
      in: query
      description: 'For train_tokens: your own measurement of the whole bought setup. Unit: tokens/s.'
      schema: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0}
    buy.capacity_requests_per_s:
      name: buy.capacity_requests_per_s
      in: query
      description: 'Your own measurement of one replica of the bought setup, at min_tokens_per_s. Unit: requests/s.'
      schema: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0}
    buy.gpus_per_replica:
      name: buy.gpus_per_replica
      in: query
      description: 'Lets one setup hold several replicas. Default: all its GPUs if given, else searched. Unit: GPUs.'
      schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
    rent.gpu:
      name: rent.gpu
      in: query
      description: The GPU to rent. A family, such as H100, means any of its members.
      schema: {type: string, maxLength: 200}
    rent.gpu_count:
      name: rent.gpu_count
      in: query
      description: 'GPUs to rent. Default: as many as the workload takes. Unit: GPUs.'
      schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
    rent.providers:
      name: rent.providers
      in: query
      description: Only these providers. /v1/providers lists them.
      schema:
        type: array
        items:
          type: string
          maxLength: 200
          examples: [aws]
        minItems: 1
        maxItems: 200
      explode: false
    rent.regions:
      name: rent.regions
      in: query
      description: Only these regions, or those in these countries or US states, or in the EU.
      schema:
        type: array
        items:
          type: string
          maxLength: 200
          examples: [EU]
        minItems: 1
        maxItems: 200
      explode: false
    rent.instances:
      name: rent.instances
      in: query
      description: Only these instance types.
      schema:
        type: array
        items:
          type: string
          maxLength: 200
          examples: [p5.48xlarge]
        minItems: 1
        maxItems: 200
      explode: false
    rent.plans:
      name: rent.plans
      in: query
      description: The plans to consider. Default on_demand.
      schema:
        type: array
        items:
          type: string
          enum: [on_demand, spot, committed]
        minItems: 1
        maxItems: 200
      explode: false
    rent.marketplaces:
      name: rent.marketplaces
      in: query
      description: Whether private hosts (Vast, RunPod Community) count. Default false.
      schema: {type: boolean}
    rent.hourly_price:
      name: rent.hourly_price
      in: query
      description: 'Your own quote for the whole rented setup, instead of the catalog. Unit: money/h.'
      schema: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0}
    rent.upfront_price:
      name: rent.upfront_price
      in: query
      description: 'Your quote''s payment at the start of each term. Needs commitment_months. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    rent.commitment_months:
      name: rent.commitment_months
      in: query
      description: 'The term of your quote, or of the offers to search. Unit: months.'
      schema: {type: integer, x-unit: months, minimum: 0, maximum: 240}
    rent.storage_gb:
      name: rent.storage_gb
      in: query
      description: 'Storage, billed whether the instance runs or not. Default 0. Unit: GB.'
      schema: {type: number, x-unit: GB, minimum: 0, maximum: 1000000000.0}
    rent.storage_price:
      name: rent.storage_price
      in: query
      description: 'Per GB-month. Default: the provider''s. Unit: money/GB/month.'
      schema: {type: number, x-unit: money/GB/month, minimum: 0, maximum: 1000000000000.0}
    rent.egress_gb_per_month:
      name: rent.egress_gb_per_month
      in: query
      description: 'Data sent out of the cloud. Default 0. Unit: GB/month.'
      schema: {type: number, x-unit: GB/month, minimum: 0, maximum: 1000000000.0}
    rent.egress_price:
      name: rent.egress_price
      in: query
      description: 'Per GB. Default: the provider''s. Unit: money/GB.'
      schema: {type: number, x-unit: money/GB, minimum: 0, maximum: 1000000000000.0}
    rent.overhead_share:
      name: rent.overhead_share
      in: query
      description: 'Hours billed on top of the work. Default 0; on spot, a loss for restarts. A fraction: 0.15 is
        15%.'
      schema: {type: number, x-unit: share, minimum: 0, maximum: 1}
    rent.price_change_per_year:
      name: rent.price_change_per_year
      in: query
      description: The yearly change of rents. Default 0. A fraction a year.
      schema: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1}
    rent.surcharge:
      name: rent.surcharge
      in: query
      description: 'A share added to every rental cost, such as VAT or a university''s overhead. Default 0. A fraction:
        0.15 is 15%.'
      schema: {type: number, x-unit: share, minimum: 0, maximum: 1}
    rent.relative_speed:
      name: rent.relative_speed
      in: query
      description: Your own measurement of the rented setup's throughput over the reference's.
      schema: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0}
    rent.overflow_price:
      name: rent.overflow_price
      in: query
      description: 'The rent for one hour of the workload that an owned machine cannot take. Default: your quote,
        else the cheapest on-demand offer. Unit: money/h.'
      schema: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0}
    rent.carbon_g_per_kwh:
      name: rent.carbon_g_per_kwh
      in: query
      description: 'Grams of CO2e per kWh in the cloud. Default: its region''s grid.'
      schema: {type: number, x-unit: '', minimum: 0, maximum: 10000.0}
    rent.gpu_hour_price:
      name: rent.gpu_hour_price
      in: query
      description: 'Your own quote for each GPU, instead of hourly_price. Unit: money/GPU/h.'
      schema: {type: number, x-unit: money/GPU/h, minimum: 0, maximum: 1000000000000.0}
    rent.credits:
      name: rent.credits
      in: query
      description: 'Cloud credits. They pay rental costs as they fall due, overflow too. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    rent.credits_months:
      name: rent.credits_months
      in: query
      description: 'The month at whose end the credits expire. Default 12. Unit: months.'
      schema: {type: integer, x-unit: months, minimum: 1, maximum: 240}
    rent.reserved_hourly_price:
      name: rent.reserved_hourly_price
      in: query
      description: 'Your own quote for one reserved setup, paid for every hour of its term. Unit: money/h.'
      schema: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0}
    rent.reserved_months:
      name: rent.reserved_months
      in: query
      description: 'A reservation''s term. Default: 12 for your quote, any in the catalog. Unit: months.'
      schema: {type: integer, x-unit: months, minimum: 1, maximum: 240}
    rent.reserved_upfront_price:
      name: rent.reserved_upfront_price
      in: query
      description: 'Your quote''s payment for one reserved setup as each term starts. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    rent.reserved_gpu:
      name: rent.reserved_gpu
      in: query
      description: The GPU to reserve, if it is not rent.gpu.
      schema: {type: string, maxLength: 200}
    rent.reserved_gpu_count:
      name: rent.reserved_gpu_count
      in: query
      description: 'The GPUs in the setup of your reserved quote. Default: as in a rented one. Unit: GPUs.'
      schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
    rent.reserved_relative_speed:
      name: rent.reserved_relative_speed
      in: query
      description: 'Of your reserved quote, GPU for GPU against the log''s. Default: as rented.'
      schema: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0}
    rent.tokens_per_s:
      name: rent.tokens_per_s
      in: query
      description: 'For train_tokens: your own measurement of the whole rented setup. Unit: tokens/s.'
      schema: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0}
    rent.capacity_requests_per_s:
      name: rent.capacity_requests_per_s
      in: query
      description: 'Your own measurement of one replica of the rented setup, at min_tokens_per_s. Unit: requests/s.'
      schema: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0}
    rent.gpus_per_replica:
      name: rent.gpus_per_replica
      in: query
      description: 'Lets one setup hold several replicas. Default: all its GPUs if given, else searched. Unit: GPUs.'
      schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
    api.model:
      name: api.model
      in: query
      description: 'Default: the workload''s. /v1/api-prices lists them.'
      schema: {type: string, maxLength: 200}
    api.providers:
      name: api.providers
      in: query
      description: The median is taken of these only.
      schema:
        type: array
        items:
          type: string
          maxLength: 200
          examples: [together]
        minItems: 1
        maxItems: 200
      explode: false
    api.input_price:
      name: api.input_price
      in: query
      description: 'Your own price for a million input tokens. Needs output_price. Unit: money/Mtok.'
      schema: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0}
    api.output_price:
      name: api.output_price
      in: query
      description: 'Your own price for a million output tokens. Needs input_price. Unit: money/Mtok.'
      schema: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0}
    api.cached_input_price:
      name: api.cached_input_price
      in: query
      description: 'Your own price for a million cached tokens. Default: your input_price. Unit: money/Mtok.'
      schema: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0}
    api.price_change_per_year:
      name: api.price_change_per_year
      in: query
      description: Of all three prices. Default 0. A fraction a year.
      schema: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1}
    api.surcharge:
      name: api.surcharge
      in: query
      description: 'A share added to its bill. Default: a household''s VAT, else 0. A fraction: 0.15 is 15%.'
      schema: {type: number, x-unit: share, minimum: 0, maximum: 1}
    site.location:
      name: site.location
      in: query
      description: A country or US state. Gives the electricity price and carbon intensity.
      schema: {type: string, maxLength: 200}
    site.sector:
      name: site.sector
      in: query
      description: 'The tariff. Default: residential for a desktop, else commercial.'
      schema:
        type: string
        enum: [residential, commercial, industrial]
    site.electricity_price:
      name: site.electricity_price
      in: query
      description: 'Per kWh. Default: the location''s, else the US average. Unit: money/kWh.'
      schema: {type: number, x-unit: money/kWh, minimum: 0, maximum: 1000000000000.0}
    site.electricity_change_per_year:
      name: site.electricity_change_per_year
      in: query
      description: The yearly change of the electricity price. Default 0. A fraction a year.
      schema: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1}
    site.pue:
      name: site.pue
      in: query
      description: 'Cooling overhead, as a factor on the energy. Default: by kind of machine.'
      schema: {type: number, x-unit: x, minimum: 1, maximum: 10}
    site.colocation_per_kw_month:
      name: site.colocation_per_kw_month
      in: query
      description: 'Rack rent on power_w. Default: an estimate for servers, else 0. Unit: money/kW/month.'
      schema: {type: number, x-unit: money/kW/month, minimum: 0, maximum: 1000000000000.0}
    site.circuit_w:
      name: site.circuit_w
      in: query
      description: 'The continuous power that the circuit or supply allows. Unit: W.'
      schema: {type: number, x-unit: W, exclusiveMinimum: 0, maximum: 1000000000.0}
    site.carbon_g_per_kwh:
      name: site.carbon_g_per_kwh
      in: query
      description: 'Grams of CO2e per kWh at the site. Default: its grid.'
      schema: {type: number, x-unit: '', minimum: 0, maximum: 10000.0}
    finance.horizon_months:
      name: finance.horizon_months
      in: query
      description: 'The time over which costs are compared. Default 36. Unit: months.'
      schema: {type: integer, x-unit: months, minimum: 1, maximum: 240}
    finance.discount_rate:
      name: finance.discount_rate
      in: query
      description: The cost of capital. Default 0. A fraction a year.
      schema: {type: number, x-unit: share/year, minimum: 0, maximum: 1}
    finance.tax_rate:
      name: finance.tax_rate
      in: query
      description: 'The tax on profit that costs and write-offs save. Default 0. A fraction: 0.15 is 15%.'
      schema: {type: number, x-unit: share, minimum: 0, exclusiveMaximum: 1}
    finance.depreciation:
      name: finance.depreciation
      in: query
      description: How the purchase is written off. Default straight_line.
      schema:
        type: string
        enum: [straight_line, macrs_5, immediate]
    finance.depreciation_years:
      name: finance.depreciation_years
      in: query
      description: 'The years of a straight line. Default 5. Unit: years.'
      schema: {type: integer, x-unit: years, minimum: 1, maximum: 50}
    ranges.utilization_low:
      name: ranges.utilization_low
      in: query
      description: 'The low value of workload.utilization. A fraction: 0.15 is 15%.'
      schema: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1}
    ranges.utilization_high:
      name: ranges.utilization_high
      in: query
      description: 'The high value of workload.utilization. A fraction: 0.15 is 15%.'
      schema: {type: number, x-unit: share, exclusiveMinimum: 0, maximum: 1}
    ranges.hourly_price_low:
      name: ranges.hourly_price_low
      in: query
      description: 'The low value of rent.hourly_price. Unit: money/h.'
      schema: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0}
    ranges.hourly_price_high:
      name: ranges.hourly_price_high
      in: query
      description: 'The high value of rent.hourly_price. Unit: money/h.'
      schema: {type: number, x-unit: money/h, minimum: 0, maximum: 1000000000000.0}
    ranges.upfront_price_low:
      name: ranges.upfront_price_low
      in: query
      description: 'The low value of rent.upfront_price. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    ranges.upfront_price_high:
      name: ranges.upfront_price_high
      in: query
      description: 'The high value of rent.upfront_price. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    ranges.price_change_per_year_low:
      name: ranges.price_change_per_year_low
      in: query
      description: The low value of rent.price_change_per_year. A fraction a year.
      schema: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1}
    ranges.price_change_per_year_high:
      name: ranges.price_change_per_year_high
      in: query
      description: The high value of rent.price_change_per_year. A fraction a year.
      schema: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1}
    ranges.system_price_low:
      name: ranges.system_price_low
      in: query
      description: 'The low value of buy.system_price. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    ranges.system_price_high:
      name: ranges.system_price_high
      in: query
      description: 'The high value of buy.system_price. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    ranges.electricity_price_low:
      name: ranges.electricity_price_low
      in: query
      description: 'The low value of site.electricity_price. Unit: money/kWh.'
      schema: {type: number, x-unit: money/kWh, minimum: 0, maximum: 1000000000000.0}
    ranges.electricity_price_high:
      name: ranges.electricity_price_high
      in: query
      description: 'The high value of site.electricity_price. Unit: money/kWh.'
      schema: {type: number, x-unit: money/kWh, minimum: 0, maximum: 1000000000000.0}
    ranges.resale_value_low:
      name: ranges.resale_value_low
      in: query
      description: 'The low value of buy.resale_value. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    ranges.resale_value_high:
      name: ranges.resale_value_high
      in: query
      description: 'The high value of buy.resale_value. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    ranges.buy_speed_low:
      name: ranges.buy_speed_low
      in: query
      description: The low value of buy.relative_speed.
      schema: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0}
    ranges.buy_speed_high:
      name: ranges.buy_speed_high
      in: query
      description: The high value of buy.relative_speed.
      schema: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0}
    ranges.rent_speed_low:
      name: ranges.rent_speed_low
      in: query
      description: The low value of rent.relative_speed.
      schema: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0}
    ranges.rent_speed_high:
      name: ranges.rent_speed_high
      in: query
      description: The high value of rent.relative_speed.
      schema: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0}
    ranges.horizon_months_low:
      name: ranges.horizon_months_low
      in: query
      description: 'The low value of finance.horizon_months. Unit: months.'
      schema: {type: integer, x-unit: months, minimum: 1, maximum: 240}
    ranges.horizon_months_high:
      name: ranges.horizon_months_high
      in: query
      description: 'The high value of finance.horizon_months. Unit: months.'
      schema: {type: integer, x-unit: months, minimum: 1, maximum: 240}
    ranges.train_tokens_low:
      name: ranges.train_tokens_low
      in: query
      description: 'The low value of workload.train_tokens. Unit: tokens.'
      schema: {type: number, x-unit: tokens, minimum: 1, maximum: 1.0e+16}
    ranges.train_tokens_high:
      name: ranges.train_tokens_high
      in: query
      description: 'The high value of workload.train_tokens. Unit: tokens.'
      schema: {type: number, x-unit: tokens, minimum: 1, maximum: 1.0e+16}
    ranges.buy_tokens_per_s_low:
      name: ranges.buy_tokens_per_s_low
      in: query
      description: 'The low value of buy.tokens_per_s. Unit: tokens/s.'
      schema: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0}
    ranges.buy_tokens_per_s_high:
      name: ranges.buy_tokens_per_s_high
      in: query
      description: 'The high value of buy.tokens_per_s. Unit: tokens/s.'
      schema: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0}
    ranges.rent_tokens_per_s_low:
      name: ranges.rent_tokens_per_s_low
      in: query
      description: 'The low value of rent.tokens_per_s. Unit: tokens/s.'
      schema: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0}
    ranges.rent_tokens_per_s_high:
      name: ranges.rent_tokens_per_s_high
      in: query
      description: 'The high value of rent.tokens_per_s. Unit: tokens/s.'
      schema: {type: number, x-unit: tokens/s, minimum: 0.001, maximum: 1000000000000.0}
    ranges.lease_per_month_low:
      name: ranges.lease_per_month_low
      in: query
      description: 'The low value of buy.lease_per_month. Unit: money/month.'
      schema: {type: number, x-unit: money/month, minimum: 0, maximum: 1000000000000.0}
    ranges.lease_per_month_high:
      name: ranges.lease_per_month_high
      in: query
      description: 'The high value of buy.lease_per_month. Unit: money/month.'
      schema: {type: number, x-unit: money/month, minimum: 0, maximum: 1000000000000.0}
    ranges.requests_per_day_low:
      name: ranges.requests_per_day_low
      in: query
      description: 'The low value of workload.requests_per_day. Unit: requests/day.'
      schema: {type: number, x-unit: requests/day, exclusiveMinimum: 0, maximum: 100000000000.0}
    ranges.requests_per_day_high:
      name: ranges.requests_per_day_high
      in: query
      description: 'The high value of workload.requests_per_day. Unit: requests/day.'
      schema: {type: number, x-unit: requests/day, exclusiveMinimum: 0, maximum: 100000000000.0}
    ranges.api_input_price_low:
      name: ranges.api_input_price_low
      in: query
      description: 'The low value of api.input_price. Unit: money/Mtok.'
      schema: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0}
    ranges.api_input_price_high:
      name: ranges.api_input_price_high
      in: query
      description: 'The high value of api.input_price. Unit: money/Mtok.'
      schema: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0}
    ranges.api_output_price_low:
      name: ranges.api_output_price_low
      in: query
      description: 'The low value of api.output_price. Unit: money/Mtok.'
      schema: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0}
    ranges.api_output_price_high:
      name: ranges.api_output_price_high
      in: query
      description: 'The high value of api.output_price. Unit: money/Mtok.'
      schema: {type: number, x-unit: money/Mtok, minimum: 0, maximum: 1000000000000.0}
    ranges.api_price_change_per_year_low:
      name: ranges.api_price_change_per_year_low
      in: query
      description: The low value of api.price_change_per_year. A fraction a year.
      schema: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1}
    ranges.api_price_change_per_year_high:
      name: ranges.api_price_change_per_year_high
      in: query
      description: The high value of api.price_change_per_year. A fraction a year.
      schema: {type: number, x-unit: share/year, exclusiveMinimum: -1, maximum: 1}
    ranges.buy_capacity_low:
      name: ranges.buy_capacity_low
      in: query
      description: 'The low value of buy.capacity_requests_per_s. Unit: requests/s.'
      schema: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0}
    ranges.buy_capacity_high:
      name: ranges.buy_capacity_high
      in: query
      description: 'The high value of buy.capacity_requests_per_s. Unit: requests/s.'
      schema: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0}
    ranges.rent_capacity_low:
      name: ranges.rent_capacity_low
      in: query
      description: 'The low value of rent.capacity_requests_per_s. Unit: requests/s.'
      schema: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0}
    ranges.rent_capacity_high:
      name: ranges.rent_capacity_high
      in: query
      description: 'The high value of rent.capacity_requests_per_s. Unit: requests/s.'
      schema: {type: number, x-unit: requests/s, minimum: 1.0e-06, maximum: 1000000.0}
    ranges.draws:
      name: ranges.draws
      in: query
      description: Random draws for the risk block. Default 2,000.
      schema: {type: integer, x-unit: '', minimum: 100, maximum: 100000}
    ranges.seed:
      name: ranges.seed
      in: query
      description: The seed of those draws. Default 0.
      schema: {type: integer, x-unit: '', minimum: 0, maximum: 4294967295}
    upgrade.owned_gpu:
      name: upgrade.owned_gpu
      in: query
      description: The GPU that you have. Hours are counted on it, unless reference_gpu is given.
      schema: {type: string, maxLength: 200}
    upgrade.owned_gpu_count:
      name: upgrade.owned_gpu_count
      in: query
      description: 'How many you have. Default: workload.gpu_count, else 1. Unit: GPUs.'
      schema: {type: integer, x-unit: GPUs, minimum: 1, maximum: 100000}
    upgrade.sale_price:
      name: upgrade.sale_price
      in: query
      description: 'What all of them together would sell for today. Default: the catalog''s used price. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    upgrade.owned_power_w:
      name: upgrade.owned_power_w
      in: query
      description: 'Your whole machine at the wall while busy. Unit: W.'
      schema: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0}
    upgrade.owned_idle_power_w:
      name: upgrade.owned_idle_power_w
      in: query
      description: 'Your whole machine at the wall while not busy. 0 if it is switched off. Unit: W.'
      schema: {type: number, x-unit: W, minimum: 0, maximum: 1000000000.0}
    upgrade.owned_upkeep_per_year:
      name: upgrade.owned_upkeep_per_year
      in: query
      description: 'Administration, support and repairs of your machine. Unit: money/year.'
      schema: {type: number, x-unit: money/year, minimum: 0, maximum: 1000000000000.0}
    upgrade.owned_relative_speed:
      name: upgrade.owned_relative_speed
      in: query
      description: Your own measurement of your machine's throughput over the reference's.
      schema: {type: number, x-unit: x, minimum: 1.0e-06, maximum: 1000000.0}
    upgrade.owned_resale_value:
      name: upgrade.owned_resale_value
      in: query
      description: 'What your GPUs would sell for at the horizon, if you keep them. Unit: money.'
      schema: {type: number, x-unit: money, minimum: 0, maximum: 1000000000000.0}
    upgrade.owned_electricity_price:
      name: upgrade.owned_electricity_price
      in: query
      description: 'Per kWh, for your machine. Default: site.electricity_price. Unit: money/kWh.'
      schema: {type: number, x-unit: money/kWh, minimum: 0, maximum: 1000000000000.0}
    upgrade.owned_pue:
      name: upgrade.owned_pue
      in: query
      description: 'Cooling overhead of your machine. Default: site.pue.'
      schema: {type: number, x-unit: x, minimum: 1, maximum: 10}
    upgrade.owned_colocation_per_kw_month:
      name: upgrade.owned_colocation_per_kw_month
      in: query
      description: 'Rack rent of your machine. Default: the site''s. Unit: money/kW/month.'
      schema: {type: number, x-unit: money/kW/month, minimum: 0, maximum: 1000000000000.0}
    upgrade.reuse_host:
      name: upgrade.reuse_host
      in: query
      description: Whether new cards go into your machine where it can take them. Default true.
      schema: {type: boolean}
    currency:
      name: currency
      in: query
      description: The ISO 4217 code of all money in the request and the answer. Default USD.
      schema: {type: string, maxLength: 200}
    exchange_rate:
      name: exchange_rate
      in: query
      description: 'Units of the currency per US dollar. Default: the ECB''s.'
      schema: {type: number, x-unit: '', minimum: 1.0e-06, maximum: 10000000.0}
    catalog:
      name: catalog
      in: query
      description: 'The id of a price snapshot to answer from. Default: the newest.'
      schema: {type: string, maxLength: 200}
    field:
      name: field
      in: query
      description: Return this one value as bare text; null is empty.
      schema: {type: string, maxLength: 200}
    table:
      name: table
      in: query
      description: Which of the answer's tables `.csv` returns.
      schema: {type: string, maxLength: 200}
    decimal:
      name: decimal
      in: query
      description: The decimal mark in text, in and out. With comma, CSV has semicolons.
      schema:
        type: string
        enum: [point, comma]
    errors:
      name: errors
      in: query
      description: 'text answers a refusal with 200 and `ERROR: …`, so a cell can show it.'
      schema:
        type: string
        enum: [text, json]
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    tokenInUrl: {type: apiKey, in: query, name: token}
