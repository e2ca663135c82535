openapi: 3.0.3
info:
  title: Mail Boat
  version: "1.0"
  description: Parcel delivery and tracking between the Puffin Isles, tide permitting.
servers:
  - url: https://mailboat.example.org/v1
paths:
  /parcels/{trackingNumber}:
    get:
      operationId: trackParcel
      summary: Track a parcel
      parameters:
        - {name: trackingNumber, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: Where the parcel is.
          content:
            application/json:
              schema:
                type: object
                properties:
                  status: {type: string, enum: [packed, at sea, fogbound, delivered]}
                  latitude: {type: number}
                  longitude: {type: number}
                  estimatedDelivery: {type: string, format: date}
  /rates:
    get:
      operationId: getShippingRates
      summary: Calculate the postage for a parcel
      parameters:
        - {name: postcode, in: query, required: true, schema: {type: string}}
        - {name: weight, in: query, description: In kilograms., schema: {type: number}}
      responses:
        "200":
          description: The postage.
          content:
            application/json:
              schema:
                type: object
                properties:
                  postage: {type: number}
                  currency: {type: string, example: EUR}
